import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Config } from '../config';
import { type Database, nameDatabase, openDatabase } from '../db/database';
import { appliedMigrations } from '../db/migrate';
import type { Unchecked } from '../domain/core/input';
import { createLog } from '../log';
import { askRunningServer } from '../operations/control-socket';
import { runTask, type TaskName } from '../operations/tasks';
import { DirectoryInUse, OperatorError } from '../operator-error';
import { systemClock } from '../start';
import { siteOf } from '../site';

/** For these, a mistyped folder or name must not become a new database: its empty backup would look like success. */
const NEED_DATA: TaskName[] = ['dump', 'resetPassword', 'resetSecondFactor', 'untieSso', 'setCollege'];

/** Runs a task here or, when a server holds the embedded database, in that server. */
export async function* taskLines(config: Config, task: TaskName, input?: unknown): AsyncGenerator<string> {
  if (NEED_DATA.includes(task) && !config.databaseUrl && !existsSync(join(config.dataDir, 'database')))
    throw new OperatorError(`There is no database in ${config.dataDir}: check DATA_DIR or DATABASE_URL.`);
  let database: Database;
  try {
    database = await openDatabase(config, createLog('silent'));
  } catch (error) {
    if (!(error instanceof DirectoryInUse)) throw error;
    yield* askRunningServer(config.dataDir, task, input);
    return;
  }
  try {
    if (NEED_DATA.includes(task) && (await appliedMigrations(database.orm.em.fork())).length === 0)
      throw new OperatorError(
        `There is no Haazir data in ${nameDatabase(config)}: check DATA_DIR or DATABASE_URL.`,
      );
    const services = {
      database,
      clock: systemClock,
      site: siteOf(config, config.publicUrl ?? ''),
    };
    yield* runTask(task, { services, dataDir: config.dataDir, input: input as Unchecked });
  } finally {
    await database.close();
  }
}

/** On standard error, which leaves a command's own output as a script expects it. */
export function sayDatabaseUsed(config: Config): void {
  console.error(`Used ${nameDatabase(config)}`);
}

export async function printTask(config: Config, task: TaskName, input?: unknown): Promise<void> {
  for await (const line of taskLines(config, task, input)) console.log(line);
  sayDatabaseUsed(config);
}

/** A password is never a flag, which would stay in the shell's history and show in the process list. */
export async function withPassword(
  config: Config,
  task: TaskName,
  input: object,
  fromStdin: unknown,
): Promise<void> {
  const password = fromStdin
    ? (await text(process.stdin)).replace(/\r?\n$/, '')
    : randomBytes(12).toString('base64url');
  await printTask(config, task, { ...input, password });
  if (!fromStdin) console.log(`Password: ${password}`);
}
