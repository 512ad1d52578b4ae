// `check:types` and `check:lint` in one process, so that the types are worked out once for both.

import { relative } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { ESLint } from 'eslint';
import ts from 'typescript';

// Most of this code is warm and little is hot, and optimising it all takes a second processor. Later versions lack the flag.
if (process.version.startsWith('v20.')) setFlagsFromString('--interrupt-budget=1000000');

const settings = ts.getParsedCommandLineOfConfigFile('tsconfig.json', undefined, {
  ...ts.sys,
  onUnRecoverableConfigFileDiagnostic: () => undefined,
});
if (!settings) throw new Error('Cannot read tsconfig.json');
const program = ts.createProgram({
  rootNames: settings.fileNames,
  options: settings.options,
  configFileParsingDiagnostics: ts.getConfigFileParsingDiagnostics(settings),
});
const diagnostics = ts.getPreEmitDiagnostics(program);
process.stdout.write(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(settings.options)));

const eslint = new ESLint({
  overrideConfig: {
    files: settings.fileNames.filter((file) => /\.tsx?$/.test(file)).map((file) => relative('.', file)),
    languageOptions: { parserOptions: { programs: [program], project: false } },
  },
});
const results = await eslint.lintFiles('.');
process.stdout.write(await (await eslint.loadFormatter()).format(results));

if (diagnostics.length > 0 || results.some(({ messages }) => messages.length > 0)) process.exitCode = 1;
