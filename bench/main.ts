// Usage: npm run bench -- [--large] [part ...]
import { chromium } from '@playwright/test';
import assert from 'node:assert/strict';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DASHBOARD_BYTES, loadDashboard } from '../harness/dashboard-load';
import { createDatabase, query, startDatabaseServer } from '../harness/database';
import { findBrowser } from '../harness/find-browser';
import { freePort, HAAZIR, runHaazir, type Server, startServer } from '../harness/programs';
import { campus, duringLogins, embeddedHall } from './check-ins';
import { type College, seedCollege, untilSummed } from './college';
import { departmentDay } from './department';
import type { Site } from './halls';
import { heavyCallers } from './heavy-callers';
import { recordJourneys } from './journeys';
import { atTheLimits } from './limits';
import { memory } from './memory';
import { journeyRates, nineOClock, sessionEnds } from './nine-o-clock';
import { classReports, collegeReports, growth, withClosedTerms } from './reports';
import { backupAndRestore } from './restore';
import { ms, type Result, timed } from './statistics';
import { addTimetable, withTimetable } from './timetable';
import { mailSink, switchOnNotices, termEnd } from './term-end';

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
  const profiling =
    flags.profile && args.at(-1) === HAAZIR[0] ? ['--cpu-prof', `--cpu-prof-dir=${flags.profile}`] : [];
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

async function seeded(name: string, shape: Parameters<typeof seedCollege>[1]) {
  return seedCollege(await createDatabase(await database(), name), shape, folder);
}

function siteOf(students: number, closedTerms = 0, args = HAAZIR, settings = {}): () => Promise<Site> {
  return once(async () => {
    const college = await seeded(`college_${running.length}`, { students, closedTerms });
    const { url } = await serve(args, { DATABASE_URL: college.databaseUrl, ...settings });
    await untilSummed(college);
    // As autovacuum would within a minute.
    await query(college.databaseUrl, 'vacuum analyze session_sum, student_sum');
    return { ...college, url };
  });
}
const [small, usual, large] = [siteOf(500), siteOf(5000), siteOf(50_000)];
const journeys = once(async () => recordJourneys(await small()));
const baseline = once(async () =>
  serve(['--import', 'tsx', 'bench/baseline.ts'], { DATABASE_URL: (await usual()).databaseUrl }),
);

async function onNewGateway<Value>(
  college: College,
  work: (site: Site, gateway: Server) => Promise<Value>,
  settings = {},
): Promise<Value> {
  const gateway = await serve(HAAZIR, { DATABASE_URL: college.databaseUrl, ...settings });
  return work({ ...college, url: gateway.url }, gateway).finally(() => gateway.stop());
}

const PARTS: Record<string, () => Promise<Result[]>> = {
  async nine() {
    const college = await seeded('nine', { students: 5000 });
    const mail = { SMTP_URL: await mailSink() };
    async function prepare(site: Site) {
      await untilSummed(site);
      await addTimetable(site);
      await switchOnNotices(site);
      return recordJourneys(site);
    }
    const recorded = await onNewGateway(college, prepare, mail);
    const arriving = (perSecond: number) =>
      onNewGateway(college, (site, gateway) => nineOClock(site, gateway, recorded, perSecond), mail);
    return [...(await arriving(50)), ...(await arriving(100))];
  },
  journeys: async () => journeyRates(await usual(), await baseline(), await journeys()),
  ending: async () => sessionEnds(await usual(), await journeys()),
  heavy: async () => heavyCallers(await usual(), await journeys()),
  campus: async () => campus(await usual(), await baseline()),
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
  college: async () => collegeReports(await usual(), await journeys()),
  async terms() {
    const students = flags.large ? 5000 : 1000;
    return withClosedTerms(await siteOf(students)(), await siteOf(students, 7)(), await journeys());
  },
  timetable: async () => withTimetable(await siteOf(5000)(), await usual(), await journeys()),
  department: async () => departmentDay(await siteOf(5000)()),
  async publishing() {
    const settings = { SMTP_URL: await mailSink(), MAIL_DAILY_LIMIT: '10000', WEBHOOK_ALLOW_PRIVATE: 'true' };
    return termEnd(await siteOf(5000, 0, HAAZIR, settings)());
  },
  growth: async () => [
    ...(await growth(await small(), await usual(), await journeys())),
    ...(flags.large ? await growth(await usual(), await large(), await journeys()) : []),
  ],
  memory: async () => onNewGateway(await usual(), memory),
  async limits() {
    const port = String(await freePort());
    const site = await siteOf(5000, 0, ['--max-old-space-size=384', ...HAAZIR], { METRICS_PORT: port })();
    return atTheLimits(site, `http://127.0.0.1:${port}`);
  },
  async upgrade() {
    const college = await seeded('first_release', { students: 5000, firstRelease: true });
    const ready = await timed(() => serve(HAAZIR, { DATABASE_URL: college.databaseUrl }));
    const summed = await timed(() => untilSummed(college));
    const measured = `serving after ${ms(ready)}, and summed ${ms(summed)} later`;
    return [
      {
        work: 'Upgrade from 1.0.0, 5,000 students with a term of marks',
        goal: 'under a minute',
        measured,
        met: ready + summed < 60_000,
      },
    ];
  },
  async restore() {
    const server = await database();
    const { databaseUrl } = flags.large ? await siteOf(5000, 7)() : await usual();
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
process.once('unhandledRejection', (error) => {
  console.error(error);
  void finish(1);
});
main().then(
  () => finish(0),
  (error: unknown) => {
    console.error(error);
    return finish(1);
  },
);
