// Installs and builds whatever is missing or stale. It runs before anything is installed, so it uses Node alone.
// Usage: node scripts/ensure.mjs types|gateway|build [--from-prepare]

import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = join(dirname(fileURLToPath(import.meta.url)), '..');
const RSPACK = join(root, 'node_modules/@rspack/cli/bin/rspack.js');
const FRONTENDS = ['shell', 'mf-professor', 'mf-student', 'mf-admin'];
/** @type {Record<string, [folder: string, flags: string[], sources: string[]]>} */
const GATEWAY_PARTS = {
  gateway: [
    'gateway',
    ['--config-name', 'server'],
    ['gateway/src', 'gateway/swc.json', 'schema/src', 'package.json'],
  ],
  explorer: ['gateway', ['--config-name', 'explorer'], ['gateway/explorer', 'shell/sdk/build']],
};
const [goal] = process.argv.slice(2);

/** @param {string} path @returns {string[]} */
function sourcesUnder(path) {
  if (/(^|\/)node_modules$|\.test\.\w+$|^[^/]+\/test$/.test(path) || !existsSync(join(root, path))) return [];
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => sourcesUnder(`${path}/${name}`));
}

/** @param {string[]} paths */
function hashOf(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(sourcesUnder))
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest('hex');
}

/** @param {string} command @param {string[]} args @param {string} cwd @returns {Promise<void>} */
function run(command, args, cwd = root) {
  // Everything goes to standard error, which leaves standard output to the command that follows this one.
  const child = spawn(command, args, {
    cwd,
    stdio: ['ignore', 2, 2],
    shell: command === 'npm' && process.platform === 'win32',
  });
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('exit', (code) => (code === 0 ? resolve() : reject(new Error(`${command} ${args[0]} failed`))));
  });
}

/**
 * Does `work` unless the stamp shows that it was last done with these same inputs.
 * @param {{ label: string, stamp: string, inputs: string[], output: string }} step
 * @param {() => Promise<void>} work
 */
async function unlessFresh({ label, stamp, inputs, output }, work) {
  const file = join(root, stamp);
  const hash = hashOf(inputs);
  if (existsSync(join(root, output)) && existsSync(file) && readFileSync(file, 'utf8') === hash) return;
  console.error(`${label}…`);
  await work();
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, hash);
}

function install() {
  const step = {
    label: 'Installing packages',
    stamp: 'node_modules/.haazir-installed',
    inputs: ['package-lock.json'],
  };
  return unlessFresh({ ...step, output: 'node_modules/@rspack/cli' }, async () => {
    // Under `prepare`, npm has just installed; unless it is a global install from git, which leaves the tools out.
    if (process.argv.includes('--from-prepare') && existsSync(RSPACK)) return;
    // The flags undo settings that an outer npm command would pass down.
    const flags =
      '--ignore-scripts --include=dev --global=false --location=project --dry-run=false --no-audit --no-fund';
    await run('npm', ['ci', ...flags.split(' '), '--loglevel=error', '--prefix', '.']);
  });
}

/** @param {string} name */
function generateTypes(name) {
  const inputs = [`${name}/src`, 'schema/schema.graphql', 'scripts/generate-types.mjs', 'package-lock.json'];
  const step = {
    label: `Typing the operations of ${name}`,
    stamp: `dist/.stamps/${name.replaceAll('/', '-')}-types`,
    output: `${name}/generated`,
  };
  return unlessFresh({ ...step, inputs }, async () =>
    (await import('./generate-types.mjs')).generateTypes(name),
  );
}

/** @param {string} name */
function build(name) {
  const [folder, flags, sources] = GATEWAY_PARTS[name] ?? [
    name,
    [],
    [name, 'shell/sdk', 'shell/ui', 'shell/staff', 'schema/src'],
  ];
  const inputs = [...sources, `${folder}/rspack.config.mjs`, 'package-lock.json'];
  const step = { label: `Building ${name}`, stamp: `dist/.stamps/${name}`, inputs, output: `dist/${name}` };
  return unlessFresh(step, () => run(process.execPath, [RSPACK, 'build', ...flags], join(root, folder)));
}

try {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    throw new Error(`Haazir needs Node 20.19 or later, not ${process.version}`);
  await install();
  if (goal !== 'gateway') for (const name of [...FRONTENDS, 'shell/staff']) await generateTypes(name);
  if (goal !== 'types')
    await Promise.all((goal === 'gateway' ? ['gateway'] : ['gateway', 'explorer', ...FRONTENDS]).map(build));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
