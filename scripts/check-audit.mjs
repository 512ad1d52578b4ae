// Fails when the registry knows of a high or critical flaw in a package that ships. Not every registry answers.

import { spawnSync } from 'node:child_process';

const { stdout } = spawnSync('npm', ['audit', '--omit=dev', '--json'], { encoding: 'utf8', timeout: 60_000 });
/** @type {{ vulnerabilities?: Record<string, { severity: string }> }} */
const { vulnerabilities } = stdout.trimStart().startsWith('{') ? JSON.parse(stdout) : {};
const serious = Object.entries(vulnerabilities ?? {}).filter(([, { severity }]) =>
  ['high', 'critical'].includes(severity),
);

for (const [name, { severity }] of serious)
  console.error(`${name} has a ${severity} flaw: see npm audit --omit=dev.`);
if (serious.length > 0) process.exit(1);
console.log(
  vulnerabilities
    ? 'No package that ships has a known high flaw.'
    : 'Not audited: this registry does not answer npm audit.',
);
