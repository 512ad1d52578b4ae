import { join } from 'node:path';
import { ModuleFederationPlugin } from '@module-federation/enhanced/rspack';
import { rspack } from '@rspack/core';
import { ReactRefreshRspackPlugin } from '@rspack/plugin-react-refresh';
import { DEV_PORTS } from './dev-ports.mjs';
import { OLD_PHONES, refuseTooNew } from './old-phones.mjs';
import { precompress } from './precompress.mjs';

/** @typedef {keyof typeof DEV_PORTS} Frontend */
/** @typedef {import('@rspack/core').Configuration} Configuration */

/**
 * The shell provides these, and a page holds one copy of each. They are part of the contract: add, never remove, and
 * move a range only with a new contract number.
 */
const SINGLETONS = {
  react: '^19.2.0',
  'react/jsx-runtime': '^19.2.0',
  'react-dom': '^19.2.0',
  'react-router': '^7.18.0',
  '@apollo/client': '^4.3.0',
  '@apollo/client/react': '^4.3.0',
};

export const developing = process.argv.includes('serve');

/** @param {{ import?: false, eager?: true }} sharing */
export function singletons(sharing) {
  return Object.fromEntries(
    Object.entries(SINGLETONS).map(([name, requiredVersion]) => [
      name,
      { singleton: true, requiredVersion, ...sharing },
    ]),
  );
}

/**
 * What every frontend's build has in common.
 * @param {string} name
 * @param {string} folder
 * @param {NonNullable<Configuration['plugins']>} plugins
 * @param {'es5' | 'es2020'} syntax
 * @returns {Configuration}
 */
export function frontendConfig(name, folder, plugins, syntax = 'es2020') {
  // Fast Refresh does not reach through federation, so a remote reloads the page instead.
  const refresh = developing && name === 'shell' && syntax !== 'es5';
  const forOldPhones = !developing && (name === 'shell' || name === 'mf-student');
  const hashed = developing ? 'assets/[name]' : 'assets/[name].[contenthash:10]';
  return {
    context: folder,
    mode: developing ? 'development' : 'production',
    target: ['web', syntax],
    devtool: developing && 'cheap-module-source-map',
    lazyCompilation: false,
    stats: 'errors-warnings',
    infrastructureLogging: { level: developing ? 'info' : 'error' },
    performance: false,
    output: {
      path: join(folder, '../dist', name),
      // Keeps each frontend's chunks and CSS Modules apart from the others'.
      uniqueName: name,
      publicPath: 'auto',
      clean: !developing,
      filename: `${hashed}.js`,
      chunkFilename: `${hashed}.js`,
      cssFilename: `${hashed}.css`,
      cssChunkFilename: `${hashed}.css`,
      assetModuleFilename: `${hashed}[ext]`,
      chunkLoadTimeout: 30_000,
    },
    optimization: {
      minimizer: [
        new rspack.SwcJsMinimizerRspackPlugin({ minimizerOptions: { ecma: 2020, compress: { passes: 4 } } }),
        new rspack.LightningCssMinimizerRspackPlugin({ minimizerOptions: { targets: OLD_PHONES } }),
      ],
    },
    resolve: { extensions: ['.ts', '.tsx', '.js'] },
    module: {
      parser: { 'css/auto': { namedExports: false, dashedIdents: false } },
      generator: {
        'css/auto': { localIdentName: `${name.replace('mf-', '').slice(0, 2)}-[local]-[hash:5]` },
      },
      rules: [
        { test: /\.css$/, type: 'css/auto' },
        !developing && {
          test: /\.tsx?$/,
          enforce: 'pre',
          loader: join(import.meta.dirname, 'inline-operations.mjs'),
        },
        forOldPhones && {
          test: /node_modules.*\.[cm]?js$/,
          loader: 'builtin:swc-loader',
          options: { isModule: 'unknown', jsc: { target: 'es2021' } },
        },
        {
          test: /\.tsx?$/,
          loader: 'builtin:swc-loader',
          options: {
            jsc: {
              target: syntax,
              parser: { syntax: 'typescript', tsx: true },
              // Never the development runtime: a remote under development may be running in a production shell.
              transform: { react: { runtime: 'automatic', development: false, refresh } },
            },
          },
        },
      ],
    },
    plugins: [
      ...plugins,
      new rspack.DefinePlugin({ 'globalThis.__DEV__': JSON.stringify(developing) }),
      refresh && new ReactRefreshRspackPlugin(),
      forOldPhones && refuseTooNew,
      !developing && precompress,
    ],
    devServer: {
      host: 'localhost',
      allowedHosts: ['localhost', '127.0.0.1'],
      port: DEV_PORTS[/** @type {Frontend} */ (name)],
      headers: { 'access-control-allow-origin': '*' },
      hot: refresh,
      client: { overlay: false },
    },
  };
}

/**
 * The whole build of a remote.
 * @param {Frontend} name
 * @param {string} folder
 * @returns {Configuration}
 */
export function remoteConfig(name, folder) {
  const federation = new ModuleFederationPlugin({
    name: name.replace('-', '_'),
    filename: developing ? 'assets/entry.js' : 'assets/entry.[contenthash:10].js',
    exposes: { './remote': './src/remote.tsx' },
    shared: singletons({ import: false }),
    shareStrategy: 'loaded-first',
    experiments: { externalRuntime: true, optimization: { target: 'web' } },
    dts: false,
    dev: false,
  });
  // The plug-in asks for its runtime's CommonJS build, from which nothing unused can be left out.
  const asModules = new rspack.NormalModuleReplacementPlugin(
    /webpack-bundler-runtime.dist.index\.cjs$/,
    (data) => {
      data.request = data.request.replace(/\.cjs$/, '.js');
    },
  );
  return { ...frontendConfig(name, folder, [federation, asModules]), entry: {} };
}
