// Fails when schema/schema.graphql is stale, or breaks a client written against any released schema.
// With --write, it first brings schema/schema.graphql up to date. With --release, it keeps it as this version's.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { buildSchema, findBreakingChanges } from 'graphql';

const emitted = execFileSync(process.execPath, ['bin/haazir.js', 'schema'], { encoding: 'utf8' });
if (process.argv.includes('--write')) writeFileSync('schema/schema.graphql', emitted);
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
if (process.argv.includes('--release')) writeFileSync(`schema/released-${version}.graphql`, emitted);

const today = buildSchema(emitted);
const faults = readdirSync('schema')
  .filter((name) => /^released.*\.graphql$/.test(name))
  .flatMap((name) =>
    findBreakingChanges(buildSchema(readFileSync(`schema/${name}`, 'utf8')), today).map(
      ({ description }) => `Breaks ${name}: ${description}`,
    ),
  );
if (emitted !== readFileSync('schema/schema.graphql', 'utf8'))
  faults.push('schema/schema.graphql is stale: run npm run schema.');

for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exit(1);
console.log('The schema is current, and breaks nothing that was released.');
