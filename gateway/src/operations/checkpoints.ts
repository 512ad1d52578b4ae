import { SECOND } from '@haazir/schema';
import type { Logger } from 'pino';
import type { Database } from '../db/database';
import { execute, executeOne, sql } from '../db/sql';

const INTERVAL = 2 * SECOND;
/** One segment of the write-ahead log. It is about all that a start after `kill -9` has to replay. */
const DUE_AFTER_BYTES = 16 * 2 ** 20;

async function checkpointIfDue({ orm }: Database): Promise<void> {
  const em = orm.em.fork();
  const { due } = await executeOne<{ due: boolean }>(
    em,
    sql`select pg_current_wal_insert_lsn() - redo_lsn > ${DUE_AFTER_BYTES} as due from pg_control_checkpoint()`,
  );
  if (due) await execute(em, sql`checkpoint`);
}

/** The embedded database has no checkpointer, so its log would only grow. Returns the way to stop. */
export function startCheckpoints(database: Database, log: Logger): () => Promise<void> {
  let round: Promise<void> | undefined;
  const timer = setInterval(() => {
    round ??= checkpointIfDue(database)
      .catch((err: unknown) => log.error({ err }, 'a checkpoint failed'))
      .finally(() => (round = undefined));
  }, INTERVAL).unref();
  return async () => {
    clearInterval(timer);
    await round;
  };
}
