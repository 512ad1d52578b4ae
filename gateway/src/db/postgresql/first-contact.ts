// What is found out once, at the start: how to connect, and whether Haazir can run on what answers.

import { Client, type ClientConfig } from 'pg';
import { errorCodeOf, OperatorError, reasonOf } from '../../operator-error';
import { placeOf, type Way, waysTo } from './address';
import { CONNECTING } from './connections';

const OLDEST_VERSION = 150_000;

/** A connection that sets nothing, since behind a pooler its settings would pass to someone else's. */
async function withProbe<Result>(
  config: ClientConfig,
  use: (client: Client) => Promise<Result>,
): Promise<Result> {
  const client = new Client({ ...config, query_timeout: 10_000 }).on('error', () => undefined);
  await client.connect();
  return use(client).finally(() => client.end());
}

async function backendOf(client: Client): Promise<number | undefined> {
  return (await client.query<{ pid: number }>('select pg_backend_pid() as pid')).rows[0]?.pid;
}

/** Whether a client can lose its server connection to another between two transactions. */
async function isPooledByTransaction(first: Client, config: ClientConfig): Promise<boolean> {
  const own = await backendOf(first);
  // Only a pooler greets its clients with a process id of its own making.
  if (own === Reflect.get(first, 'processID')) return false;
  return withProbe(config, async (second) => {
    // A pooler by statement refuses this.
    if (!(await second.query('begin').catch(() => false))) return true;
    const shared = (await backendOf(second)) === own || (await backendOf(first)) !== own;
    await second.query('rollback');
    return shared;
  });
}

async function check(client: Client, config: ClientConfig, place: string): Promise<void> {
  const { rows } = await client.query<{ version: number; encoding: string }>(
    `select current_setting('server_version_num')::int as version, current_setting('server_encoding') as encoding`,
  );
  if (rows.some(({ version, encoding }) => version < OLDEST_VERSION || encoding !== 'UTF8'))
    throw new OperatorError(`The database at ${place} must be PostgreSQL 15 or later, with UTF8 encoding.`);
  if (await isPooledByTransaction(client, config))
    throw new OperatorError(
      `DATABASE_URL names a transaction pooler, at ${place}, through which live events, locks and prepared statements cannot work: use the database's direct address, or a pooler in session mode.`,
    );
}

/** The first way that the address allows and the server accepts. */
export async function findWay(url: string): Promise<Way> {
  const place = placeOf(url);
  const reasons = new Set<string>();
  const ways = waysTo(url);
  for (const way of ways) {
    const config = { ...CONNECTING, ...way.config };
    try {
      await withProbe(config, (client) => check(client, config, place));
      return { ...way, config };
    } catch (error) {
      if (error instanceof OperatorError) throw error;
      const untrusted = /CERT|SIGNATURE/.test(String(errorCodeOf(error)));
      if (ways.length === 1 || !reasonOf(error).includes('does not support SSL'))
        reasons.add(reasonOf(error) + (untrusted ? ' (sslrootcert names the authority to trust)' : ''));
    }
  }
  throw new OperatorError(
    `Cannot use the database at ${place}, named by DATABASE_URL: ${[...reasons].join('; ')}.`,
  );
}
