import { constants, existsSync } from 'node:fs';
import { access, statfs } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { formatDateTime, isLoopback } from '@haazir/schema';
import type { Config } from '../config';
import { publicUrlOf } from '../http/listen';
import type { DatabaseStatus } from '../operations/tasks';
import { reasonOf } from '../operator-error';
import { taskLines } from './task';

type Finding = [verdict: 'ok' | 'warning' | 'FAILED', sentence: string];

const MB = 1024 * 1024;
const MAX_CLOCK_SKEW_MS = 2000;

async function checkPublicUrl(config: Config): Promise<Finding> {
  const url = publicUrlOf(config, config.port);
  try {
    const response = await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(5000), redirect: 'manual' });
    const ready = response.ok && (await response.text()).includes('"ready"');
    if (!ready) return ['FAILED', `${url} answers, but not as a ready Haazir (status ${response.status}).`];
  } catch (error) {
    const reason = reasonOf(error instanceof Error && error.cause ? error.cause : error);
    return [
      'warning',
      `Nothing answers at ${url} (${reason}). That is expected only while Haazir is stopped.`,
    ];
  }
  if (isLoopback(url))
    return ['warning', `${url} answers, but phones cannot open it. Set PUBLIC_URL, or HOST=0.0.0.0.`];
  if (url.startsWith('http:'))
    return ['warning', `${url} answers, but without HTTPS the in-page scanner cannot work.`];
  return ['ok', `${url} answers.`];
}

async function readStatus(config: Config): Promise<DatabaseStatus | Finding> {
  if (!config.databaseUrl && !existsSync(join(config.dataDir, 'database'))) {
    return ['warning', `There is none in ${config.dataDir} yet. The first start makes it.`];
  }
  try {
    let status = '';
    for await (const line of taskLines(config, 'status')) status += line;
    return JSON.parse(status) as DatabaseStatus;
  } catch (error) {
    return ['FAILED', `${reasonOf(error)}.`];
  }
}

function checkDatabase({ kind, version, fsync, pendingMigrations }: DatabaseStatus): Finding {
  const name = `${kind === 'embedded' ? 'Embedded PostgreSQL' : 'PostgreSQL'} ${version}`;
  if (!fsync) return ['FAILED', `${name} has fsync off, so a power cut can lose marks.`];
  if (pendingMigrations.length > 0)
    return ['warning', `${name} needs ${pendingMigrations.join(', ')}. The next start applies them.`];
  return ['ok', `${name} is reachable and up to date.`];
}

function checkClock(status: DatabaseStatus | undefined): Finding {
  const now = `It is ${formatDateTime(new Date())} in India by this machine`;
  if (status?.kind !== 'postgresql')
    return ['ok', `${now}. There is no second clock to compare: check it by eye.`];
  if (Math.abs(status.clockSkew) <= MAX_CLOCK_SKEW_MS) return ['ok', `${now}, and the database agrees.`];
  return [
    'FAILED',
    `${now}, but the database differs by ${Math.round(status.clockSkew / 1000)} s. Turn on NTP on both.`,
  ];
}

async function checkDisk({ dataDir, databaseUrl }: Config): Promise<Finding> {
  let folder = dataDir;
  while (!existsSync(folder)) folder = dirname(folder);
  const { bavail, bsize } = await statfs(folder);
  const free = Math.round((bavail * bsize) / MB);
  if (databaseUrl)
    return ['ok', `${free} MB are free here. The data is on PostgreSQL's own disk, which is not checked.`];
  const writable = await access(folder, constants.W_OK).then(
    () => true,
    () => false,
  );
  if (!writable) return ['FAILED', `${folder} cannot be written to.`];
  return [free < 200 ? 'FAILED' : free < 1024 ? 'warning' : 'ok', `${free} MB are free for ${dataDir}.`];
}

/** Changes nothing. Exits 1 if any check fails. */
export async function doctor(config: Config): Promise<void> {
  const status = await readStatus(config);
  const findings: Record<string, Finding> = {
    'Public URL': await checkPublicUrl(config),
    Database: Array.isArray(status) ? status : checkDatabase(status),
    Clock: checkClock(Array.isArray(status) ? undefined : status),
    Disk: await checkDisk(config),
  };
  for (const [name, [verdict, sentence]] of Object.entries(findings)) {
    console.log(`${verdict.padEnd(8)} ${name.padEnd(11)} ${sentence}`);
    if (verdict === 'FAILED') process.exitCode = 1;
  }
}
