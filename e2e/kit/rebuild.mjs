// Usage: node rebuild.mjs FOLDER FROM TO. Builds mf-student into FOLDER, with one piece of its source replaced.

import { fileURLToPath } from 'node:url';
import { rspack } from '@rspack/core';
import config from '../../mf-student/rspack.config.mjs';
import { precompress } from '../../shell/sdk/build/precompress.mjs';

const [path, from, to] = process.argv.slice(2);
const loader = fileURLToPath(new URL('replace-loader.cjs', import.meta.url));
config.module.rules.push({ test: /\.tsx?$/, loader, options: { from, to } });
// Compressing takes longer than building, and nothing measures this build.
config.plugins = config.plugins.filter((plugin) => plugin !== precompress);

rspack({ ...config, output: { ...config.output, path } }, (error, stats) => {
  if (error || stats.hasErrors()) throw error ?? new Error(stats.toString('errors-only'));
  process.exit(0);
});
