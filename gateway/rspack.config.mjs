import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { frontendConfig } from '@haazir/shell/sdk/build';
import { rspack } from '@rspack/core';

const root = join(import.meta.dirname, '..');
/** @type {{ dependencies: Record<string, string> }} */
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** @type {import('@rspack/core').Configuration} */
const server = {
  name: 'server',
  context: import.meta.dirname,
  mode: 'production',
  target: 'node20.19',
  entry: { main: './src/main.ts' },
  output: { path: join(root, 'dist/gateway'), clean: true },
  devtool: false,
  // What the published package depends on is installed beside it. Everything else is bundled.
  // web-push's proxy support, which is not used, asks for kerberos.
  externals: [...Object.keys(dependencies), 'kerberos'].map((name) => new RegExp(`^${name}(/|$)`)),
  externalsType: 'commonjs',
  node: { __dirname: false },
  resolve: { extensions: ['.ts', '.js'] },
  // MikroORM names tables after classes, which minifying and merging modules would rename.
  optimization: { minimize: false, concatenateModules: false, nodeEnv: false },
  stats: 'errors-warnings',
  module: {
    rules: [
      {
        test: /\.ts$/,
        loader: 'builtin:swc-loader',
        options: JSON.parse(readFileSync(join(import.meta.dirname, 'swc.json'), 'utf8')),
      },
    ],
  },
};

const page = frontendConfig('explorer', import.meta.dirname, [
  new rspack.HtmlRspackPlugin({ template: 'explorer/index.html' }),
]);
const explorer = {
  ...page,
  name: 'explorer',
  entry: './explorer/main.tsx',
  output: { ...page.output, publicPath: '/explorer/' },
};

export default [server, explorer];
