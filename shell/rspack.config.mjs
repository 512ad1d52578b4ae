import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { ModuleFederationPlugin } from '@module-federation/enhanced/rspack';
import { rspack } from '@rspack/core';
import { DEV_GATEWAY, DEV_PORTS } from './sdk/build/dev-ports.mjs';
import { developing, frontendConfig, singletons } from './sdk/build/preset.mjs';

const folder = import.meta.dirname;

/**
 * The address of a script from an earlier build. Its name has a hash, so the pages are built after it.
 * @param {string} name
 */
function scriptOf(name) {
  const isIt = (/** @type {string} */ file) => file.startsWith(`${name}.`) && file.endsWith('.js');
  return `/assets/${developing ? `${name}.js` : readdirSync(`${folder}/../dist/shell/assets`).find(isIt)}`;
}

const gateScripts = () => ({ gate: scriptOf('gate'), polyfills: scriptOf('polyfills') });

/**
 * Lists the shell's files, the lazy ones too, for the service worker. A remote's are in its `mf-manifest.json`.
 * @type {import('@rspack/core').RspackPluginFunction}
 */
function listFiles(compiler) {
  compiler.hooks.thisCompilation.tap('list-files', (compilation) => {
    const stage = rspack.Compilation.PROCESS_ASSETS_STAGE_REPORT;
    compilation.hooks.processAssets.tap({ name: 'list-files', stage }, () => {
      const files = compilation
        .getAssets()
        .flatMap(({ name }) => (/^assets\/.*\.(js|css|svg)$/.test(name) ? `/${name}` : []));
      compilation.emitAsset('shell-files.json', new rspack.sources.RawSource(JSON.stringify(files)));
    });
  });
}

const oldPhones = frontendConfig('shell', folder, [], 'es5');

const app = frontendConfig('shell', folder, [
  // No `remotes` here: their addresses are read at start-up.
  new ModuleFederationPlugin({
    name: 'shell',
    shared: singletons({ eager: true }),
    shareStrategy: 'loaded-first',
    experiments: { provideExternalRuntime: true, optimization: { target: 'web' } },
    manifest: false,
    dts: false,
    dev: false,
  }),
  new rspack.HtmlRspackPlugin({
    template: 'src/index.html',
    templateParameters: () => ({ headStart: scriptOf('head-start'), ...gateScripts() }),
  }),
  new rspack.CopyRspackPlugin({ patterns: [{ from: 'public' }] }),
  listFiles,
]);

// A build of its own, so that not even the federation runtime stands between a scan and its mark.
const checkIn = frontendConfig('shell', folder, [
  new rspack.HtmlRspackPlugin({
    template: 'src/check-in/index.html',
    filename: 'check-in.html',
    chunks: ['check-in'],
    templateParameters: gateScripts,
  }),
]);

/**
 * Waits up to a minute for a gateway that is starting, or restarting after an edit.
 * @returns {Promise<Response>}
 */
function askGateway(tries = 120) {
  return fetch(`${DEV_GATEWAY}/config.json`).catch((error) =>
    tries > 0 ? setTimeout(500).then(() => askGateway(tries - 1)) : Promise.reject(error),
  );
}

/** The gateway's configuration, pointed at the development servers. */
async function developmentConfig() {
  const config = await (await askGateway()).json();
  const remotes = Object.entries(DEV_PORTS).map(([name, port]) => [
    name,
    `http://localhost:${port}/mf-manifest.json`,
  ]);
  return JSON.stringify({
    ...config,
    gateway: DEV_GATEWAY,
    serviceWorker: false,
    remotes: Object.fromEntries(remotes),
  });
}

/** @type {import('@rspack/core').Configuration[]} */
export default [
  {
    ...app,
    name: 'app',
    dependencies: developing ? [] : ['check-in'],
    entry: { main: './src/main.tsx' },
    module: {
      ...app.module,
      rules: [
        ...(app.module?.rules ?? []),
        { test: /passwords\.json$/, loader: `${folder}/commonest-loader.cjs` },
      ],
    },
    output: { ...app.output, publicPath: '/', clean: false },
    devServer: {
      ...app.devServer,
      historyApiFallback: { rewrites: [{ from: /^\/c$/, to: '/check-in.html' }] },
      setupMiddlewares: (middlewares) => [
        {
          path: '/config.json',
          /** @type {(request: unknown, response: import('node:http').ServerResponse, next: () => void) => void} */
          middleware: (_request, response, next) =>
            void developmentConfig().then((json) => response.end(json), next),
        },
        ...middlewares,
      ],
    },
  },
  {
    ...checkIn,
    name: 'check-in',
    dependencies: developing ? [] : ['old-phones'],
    entry: {
      'check-in': './src/check-in/main.ts',
      'head-start': './src/head-start.ts',
      // A worker's address must stay the same, and be at the root.
      sw: { import: './src/service-worker/worker.ts', filename: 'sw.js' },
      'sw-off': { import: './src/service-worker/switched-off.ts', filename: 'sw-off.js' },
    },
    output: { ...checkIn.output, publicPath: '/', uniqueName: 'check-in', clean: false },
    devServer: undefined,
  },
  {
    ...oldPhones,
    name: 'old-phones',
    entry: { gate: './src/old-phones/gate.ts', polyfills: './src/old-phones/polyfills.ts' },
    output: { ...oldPhones.output, publicPath: '/', uniqueName: 'old-phones' },
    devServer: undefined,
  },
];
