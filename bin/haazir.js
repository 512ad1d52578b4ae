#!/usr/bin/env node
'use strict';

// Outside production, graphql and others make costly checks that are meant for development.
process.env.NODE_ENV ??= 'production';

require('../dist/gateway/main.js');
