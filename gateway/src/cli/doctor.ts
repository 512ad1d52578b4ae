import { DEFAULT_ZONE, formatDateTime, isLoopback } from '@haazir/schema';
import { constants, existsSync } from 'node:fs';
import { access, statfs } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Config } from '../config';
import { nameDatabase } from '../db/database';
import { placeOf, type Protection } from '../db/postgresql/address';
import { counted } from '../domain/core/domain-error';
import { publicUrlOf } from '../http/listen';
import { openTransport } from '../operations/smtp';
import type { DatabaseStatus } from '../operations/tasks';
import { reasonOf } from '../operator-error';
import { acceptsClient, describeFailure, discover } from '../sign-on/provider';
import { callbackOf } from '../sign-on/serve';
import { taskLines } from './task';

type Finding = [verdict: 'ok' | 'warning' | 'FAILED', sentence: string];

const MB = 1024 * 1024;
const MAIL_PATIENCE_MS = 15_000;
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

function checkDatabase(config: Config, { version, fsync, pendingMigrations }: DatabaseStatus): Finding {
  const name = `Using ${nameDatabase(config)}, version ${version}, which`;
  if (!fsync) return ['FAILED', `${name} has fsync off, so a power cut can lose marks.`];
  if (pendingMigrations.length > 0)
    return ['warning', `${name} needs ${pendingMigrations.join(', ')}. The next start applies them.`];
  return ['ok', `${name} is reachable and up to date.`];
}

function checkEncryption({ databaseUrl = '' }: Config, protection: Protection): Finding {
  const mend = 'Add sslmode=verify-full to DATABASE_URL, with sslrootcert for a private authority.';
  const isLocal = /^(\/|localhost[:/]|127\.|\[::1])/.test(placeOf(databaseUrl));
  const findings: Record<Protection, Finding> = {
    none: isLocal
      ? ['ok', 'The database is on this machine, and needs none.']
      : ['warning', `The connection to the database is not encrypted. ${mend}`],
    unchecked: [
      'warning',
      `The connection is encrypted, but the database's certificate is not checked. ${mend}`,
    ],
    authority: ['warning', `The database's certificate is trusted, but its name is not checked. ${mend}`],
    full: ['ok', "The database's certificate and its name are checked."],
  };
  return findings[protection];
}

/** Logs in, and sends nothing. */
function checkMail(mail: NonNullable<Config['mail']>): Promise<Finding> {
  const { host } = new URL(mail.url);
  return openTransport(mail, MAIL_PATIENCE_MS)
    .verify()
    .then<Finding, Finding>(
      () => [
        'ok',
        `${host} lets Haazir in. Nothing was sent, so the sender's address is untried: Invite People shows any refusal.`,
      ],
      (error: unknown) => ['warning', `Mail through ${host} will wait: ${reasonOf(error)}.`],
    );
}

/** Signs nobody in. */
async function checkSignOn(config: Config, sso: NonNullable<Config['sso']>): Promise<Finding> {
  const callback = callbackOf(config, publicUrlOf(config, config.port));
  try {
    if (!(await acceptsClient(await discover(sso), callback)))
      return [
        'FAILED',
        `${sso.issuer} answers, but does not accept OIDC_CLIENT_ID with OIDC_CLIENT_SECRET. The secret may have expired.`,
      ];
    return [
      'ok',
      `${sso.issuer} answers, and has no fault to find with the client. It must also list ${callback}, which only a sign-in tries.`,
    ];
  } catch (error) {
    return ['FAILED', `${sso.issuer} does not answer as that issuer (${describeFailure(error)}).`];
  }
}

function checkClock(status: DatabaseStatus | undefined): Finding {
  const now = `It is ${formatDateTime(new Date(), DEFAULT_ZONE)} in India by this machine`;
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

async function checkSums(config: Config): Promise<Finding> {
  try {
    let wrong = 0;
    for await (const line of taskLines(config, 'mendSums')) wrong = Number(line);
    return wrong === 0
      ? ['ok', 'The stored sums equal the marks.']
      : [
          'warning',
          `The stored sums of ${counted(wrong, 'class', 'classes')} differed from the marks, and have been rebuilt. Make any recent list again.`,
        ];
  } catch (error) {
    return ['FAILED', `${reasonOf(error)}.`];
  }
}

/** Changes nothing but stored sums that are wrong. Exits 1 if any check fails. */
export async function doctor(config: Config): Promise<void> {
  const status = await readStatus(config);
  const findings: Record<string, Finding> = {
    'Public URL': await checkPublicUrl(config),
    Database: Array.isArray(status) ? status : checkDatabase(config, status),
    Clock: checkClock(Array.isArray(status) ? undefined : status),
    Disk: await checkDisk(config),
    ...(!Array.isArray(status) &&
      status.pendingMigrations.length === 0 && { Figures: await checkSums(config) }),
    ...(!Array.isArray(status) &&
      status.protection && { Encryption: checkEncryption(config, status.protection) }),
    ...(config.mail && { Mail: await checkMail(config.mail) }),
    ...(config.sso && { 'Sign-in': await checkSignOn(config, config.sso) }),
  };
  for (const [name, [verdict, sentence]] of Object.entries(findings)) {
    console.log(`${verdict.padEnd(8)} ${name.padEnd(11)} ${sentence}`);
    if (verdict === 'FAILED') process.exitCode = 1;
  }
}
