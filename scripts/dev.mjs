// The gateway, restarted on every change, and the four frontends with hot reload.

import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { DEV_GATEWAY, DEV_PORTS } from '../shell/sdk/build/dev-ports.mjs';
import { generateTypes } from './generate-types.mjs';

const root = join(import.meta.dirname, '..');
const rspack = join(root, 'node_modules/@rspack/cli/bin/rspack.js');
const shellUrl = `http://localhost:${DEV_PORTS.shell}`;

/** @param {string} folder @param {string[]} args @param {NodeJS.ProcessEnv} [settings] */
function start(folder, args, settings) {
  return spawn(process.execPath, args, {
    cwd: join(root, folder),
    stdio: 'inherit',
    env: { ...process.env, ...settings },
  });
}

/** @param {() => void} work */
function debounced(work) {
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, 200);
  };
}

const startGateway = () =>
  start('.', ['bin/haazir.js'], {
    PORT: new URL(DEV_GATEWAY).port,
    PUBLIC_URL: shellUrl,
    DATA_DIR: process.env.DATA_DIR ?? join(root, 'node_modules/.cache/haazir-dev'),
  });
const buildGateway = () =>
  spawnSync(process.execPath, [rspack, 'build', '--config-name', 'server'], {
    cwd: join(root, 'gateway'),
    stdio: 'inherit',
  });

// The gateway warns of each folder of pages that it cannot find.
for (const name of [...Object.keys(DEV_PORTS), 'explorer'])
  mkdirSync(join(root, 'dist', name), { recursive: true });
buildGateway();
let gateway = startGateway();
const restartGateway = debounced(() => {
  if (buildGateway().status !== 0) return;
  const restart = () => (gateway = startGateway());
  if (gateway.exitCode !== null) restart();
  else if (!gateway.killed) gateway.once('exit', restart).kill();
});
for (const folder of ['gateway/src', 'schema/src'])
  watch(join(root, folder), { recursive: true }, restartGateway);

const frontends = Object.keys(DEV_PORTS).map((name) => {
  const retype = debounced(() => void generateTypes(name).catch((error) => console.error(String(error))));
  watch(join(root, name, 'src'), { recursive: true }, retype);
  watch(join(root, 'schema/schema.graphql'), retype);
  return start(name, [rspack, 'serve']);
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    for (const child of [gateway, ...frontends]) child.kill();
    process.exit(0);
  });
}
console.log(`Open ${shellUrl}`);
