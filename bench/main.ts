// Usage: npm run bench -- [--large] [part ...]
import assert from 'node:assert/strict';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { campus, duringLogins, embeddedHall } from './check-ins';
import { seedCollege } from './college';
import { DASHBOARD_BYTES, loadDashboard } from '../harness/dashboard-load';
import { createDatabase, query, startDatabaseServer } from '../harness/database';
import { findBrowser } from '../harness/find-browser';
import type { Site } from './halls';
import { memory } from './memory';
import { freePort, HAAZIR, runHaazir, type Server, startServer } from '../harness/programs';
import { classReports, growth, shortageList } from './reports';
import { backupAndRestore } from './restore';
import { ms, type Result } from './statistics';

const { values: flags, positionals: chosen } = parseArgs({
  options: { large: { type: 'boolean' }, profile: { type: 'string' } },
  allowPositionals: true,
});
const folder = mkdtempSync(join(tmpdir(), 'haazir-bench-'));
const running: { stop(): Promise<void> }[] = [];

function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => (made ??= make());
}

async function serve(args: string[], settings: Record<string, string>): Promise<Server> {
  const profiling = flags.profile && args === HAAZIR ? ['--cpu-prof', `--cpu-prof-dir=${flags.profile}`] : [];
  const server = await startServer([...profiling, ...args], { DATA_DIR: folder, ...settings }, folder);
  running.push(server);
  return server;
}

const database = once(async () => {
  chmodSync(folder, 0o755);
  const server = await startDatabaseServer(folder, await freePort());
  running.push(server);
  const [settings] = await query<{ durable: boolean; version: string }>(
    server.url,
    `select current_setting('fsync')::boolean and current_setting('synchronous_commit') = 'on' as durable, current_setting('server_version') as version`,
  );
  assert.ok(settings?.durable);
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}, PostgreSQL ${settings.version} with fsync on\n`,
  );
  return server;
});

function siteOf(students: number): () => Promise<Site> {
  return once(async () => {
    const college = await seedCollege(
      await createDatabase(await database(), `college_${students}`),
      students,
      folder,
    );
    return { ...college, url: (await serve(HAAZIR, { DATABASE_URL: college.databaseUrl })).url };
  });
}

const [small, usual, large] = [siteOf(500), siteOf(5000), siteOf(50_000)];

const PARTS: Record<string, () => Promise<Result[]>> = {
  campus: async () =>
    campus(
      await usual(),
      await serve(['--import', 'tsx', 'bench/baseline.ts'], { DATABASE_URL: (await usual()).databaseUrl }),
    ),
  async embedded() {
    const [site, file, settings] = [
      await small(),
      join(folder, 'small.haazir'),
      { DATA_DIR: join(folder, 'embedded') },
    ];
    await runHaazir(['backup', file], { DATABASE_URL: site.databaseUrl, DATA_DIR: folder });
    await runHaazir(['restore', file], settings);
    const server = await serve(HAAZIR, settings);
    return embeddedHall({ ...site, url: server.url, embedded: true }).finally(() => server.stop());
  },
  logins: async () => duringLogins(await usual()),
  reports: async () => classReports(await usual()),
  shortage: async () => shortageList(await usual()),
  growth: async () => [
    ...(await growth(await small(), await usual())),
    ...(flags.large ? await growth(await usual(), await large()) : []),
  ],
  async memory() {
    const site = await usual();
    const fresh = await serve(HAAZIR, { DATABASE_URL: site.databaseUrl });
    return memory({ ...site, url: fresh.url }, fresh);
  },
  async restore() {
    const server = await database();
    const { databaseUrl } = await seedCollege(
      await createDatabase(server, 'years'),
      5000,
      folder,
      flags.large ? 8 : 1,
    );
    return backupAndRestore(
      databaseUrl,
      () => createDatabase(server, 'restored'),
      folder,
      flags.large ? 1 : 3,
    );
  },
  async dashboard() {
    const { url } = await small();
    const browser = await chromium.launch({ executablePath: findBrowser() });
    const { bytes, late, elapsed } = await loadDashboard(browser, url, 'student1').finally(() =>
      browser.close(),
    );
    const measured = `${Math.round(bytes / 1000)} kB, ${late.length} files after the shell, ${ms(elapsed)} at 1.6 Mbit/s`;
    return [
      {
        work: 'Student dashboard, empty cache',
        goal: 'at most 260 kB, no waterfall',
        measured,
        met: bytes <= DASHBOARD_BYTES && late.length === 0,
      },
    ];
  },
};

async function main(): Promise<void> {
  const unknown = chosen.find((name) => !(name in PARTS));
  if (unknown)
    throw new Error(`There is no part named ${unknown}. Choose from: ${Object.keys(PARTS).join(', ')}.`);
  await database();
  console.log('| Work | Goal | Measured | Met |\n|---|---|---|---|');
  for (const [name, part] of Object.entries(PARTS)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    for (const { work, goal, measured, met } of await part())
      console.log(`| ${work} | ${goal} | ${measured} | ${met ? 'yes' : '**no**'} |`);
  }
}

async function finish(code: number): Promise<void> {
  for (const each of running.splice(0).reverse()) await each.stop();
  rmSync(folder, { recursive: true, force: true });
  process.exit(code);
}

process.once('SIGINT', () => void finish(130));
main().then(
  () => finish(0),
  (error: unknown) => {
    console.error(error);
    return finish(1);
  },
);
