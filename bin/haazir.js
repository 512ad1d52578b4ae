#!/usr/bin/env node
'use strict';

require('../dist/gateway/main.js');
