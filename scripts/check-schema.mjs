// Fails when schema/schema.graphql is stale, or breaks a client written against the released schema.
// With --write, it first brings schema/schema.graphql up to date.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { buildSchema, findBreakingChanges } from 'graphql';

const emitted = execFileSync(process.execPath, ['bin/haazir.js', 'schema'], { encoding: 'utf8' });
if (process.argv.includes('--write')) writeFileSync('schema/schema.graphql', emitted);
const released = buildSchema(readFileSync('schema/released.graphql', 'utf8'));

const faults = findBreakingChanges(released, buildSchema(emitted)).map(
  ({ description }) => `Breaking: ${description}`,
);
if (emitted !== readFileSync('schema/schema.graphql', 'utf8'))
  faults.push('schema/schema.graphql is stale: run npm run schema.');

for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exit(1);
console.log('The schema is current, and breaks nothing that was released.');
