// Fails when a name that a remote could import from a release is no longer exported.
// With --release, it adds today's names to those.

import { readFileSync, writeFileSync } from 'node:fs';
import ts from 'typescript';

const RELEASED = 'shell/released-names.json';
const { exports: entries } = JSON.parse(readFileSync('shell/package.json', 'utf8'));
const files = {
  '@haazir/schema': 'schema/src/index.ts',
  ...Object.fromEntries(
    Object.entries(entries).map(([path, file]) => [`@haazir/shell${path.slice(1)}`, `shell${file.slice(1)}`]),
  ),
};

// A list of names needs no other file but those of an `export *`.
const followed = ts.sys.readDirectory('schema/src', ['.ts']);
const program = ts.createProgram([...Object.values(files), ...followed], {
  allowJs: true,
  noLib: true,
  noResolve: true,
  types: [],
});
const checker = program.getTypeChecker();
const today = Object.fromEntries(
  Object.entries(files).map(([entry, file]) => {
    const source = program.getSourceFile(file);
    const module = source && checker.getSymbolAtLocation(source);
    return [entry, module ? checker.getExportsOfModule(module).map(({ name }) => name) : []];
  }),
);

/** @type {Record<string, string>} */
const released = JSON.parse(readFileSync(RELEASED, 'utf8'));
const gone = Object.entries(released).flatMap(([entry, names]) =>
  names
    .split(' ')
    .filter((name) => !today[entry]?.includes(name))
    .map((name) => `${entry} no longer exports ${name}.`),
);
for (const fault of gone) console.error(fault);
if (gone.length > 0) process.exit(1);

if (process.argv.includes('--release')) {
  const lists = Object.entries(today).map(([entry, names]) => [entry, names.sort().join(' ')]);
  writeFileSync(RELEASED, `${JSON.stringify(Object.fromEntries(lists), null, 2)}\n`);
}
console.log('The kit exports every name that was released.');
