import type { EntityManager } from '@mikro-orm/postgresql';
import { errorCodeOf, OperatorError, reasonOf } from '../../operator-error';
import type { Database } from '../database';
import { appliedMigrations, applyMigrations, pendingMigrations } from '../migrate';
import { execute, identifier, sql } from '../sql';
import { listTables } from './catalogue';
import { readBackupFile } from './file';
import { batch, END, FORMAT_VERSION, type Header, header, type Progress, rowsIn } from './format';

/** Reads the whole file and checks it against its header, before any database is touched. */
export async function verifyBackup(path: string): Promise<Header> {
  let found: Header | undefined;
  try {
    let rows = 0;
    let last = '';
    for await (last of readBackupFile(path)) {
      if (found && last !== END) rows += batch.parse(JSON.parse(last)).rows.length;
      found ??= header.parse(JSON.parse(last));
      if (found.version > FORMAT_VERSION)
        throw new OperatorError(`${path} comes from a newer Haazir: upgrade Haazir to use it.`);
    }
    if (!found || last !== END || rows !== rowsIn(found)) throw new Error('rows are missing');
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    if (/^E[A-Z]+$/.test(String(errorCodeOf(error))))
      throw new OperatorError(`Cannot read ${path}: ${reasonOf(error)}.`);
    throw new OperatorError(`${path} is damaged, or is not a Haazir backup. Nothing was changed.`);
  }
  pendingMigrations(found.migrations, path);
  return found;
}

/** Takes away a schema that a first start made, so that the backup's own version can be built. */
async function clearIfEmpty(em: EntityManager): Promise<void> {
  const applied = await appliedMigrations(em);
  pendingMigrations(applied, 'This database');
  const tables = await listTables(em);
  for (const table of tables) {
    await execute(em, sql`lock table ${identifier(table)}`);
    const rows = await execute<object>(em, sql`select from ${identifier(table)} limit 1`);
    // A failed login at an empty server is counted, but is nobody's data.
    if ((rows.length > 0 && table !== 'attempt_count') || applied.length === 0) {
      throw new OperatorError(
        `The database already holds data (in ${table}): restore needs an empty one. Nothing was changed.`,
      );
    }
  }
  for (const table of [...tables, 'schema_migration'])
    await execute(em, sql`drop table if exists ${identifier(table)} cascade`);
}

/** In one transaction: builds the schema of the backup's day, loads it, and migrates on to today's. */
export async function restore(
  { orm, engine }: Database,
  path: string,
  about: Header,
  onProgress?: Progress,
): Promise<void> {
  const load = async (em: EntityManager) => {
    await clearIfEmpty(em);
    await applyMigrations(em, about.migrations);
    let done = 0;
    for await (const line of readBackupFile(path)) {
      const { data } = batch.safeParse(JSON.parse(line));
      if (!data) continue;
      const table = identifier(data.table);
      await execute(
        em,
        sql`insert into ${table} select * from json_populate_recordset(null::${table}, ${line}::json -> 'rows')`,
      );
      onProgress?.((done += data.rows.length), rowsIn(about));
    }
    await applyMigrations(em, pendingMigrations(about.migrations, path));
    for (const table of await listTables(em)) await execute(em, sql`analyze ${identifier(table)}`);
  };
  try {
    await engine.exclusively(() => orm.em.fork().transactional(load));
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(`Cannot load ${path}: ${reasonOf(error)}. Nothing was changed.`);
  }
}
