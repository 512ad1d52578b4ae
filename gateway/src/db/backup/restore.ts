import { finished } from 'node:stream/promises';
import type { EntityManager } from '@mikro-orm/postgresql';
import { setImmediate } from 'node:timers/promises';
import { errorCodeOf, OperatorError, reasonOf } from '../../operator-error';
import type { Database } from '../database';
import { appliedMigrations, applyMigrations, pendingMigrations } from '../migrate';
import { execute, executePrepared, identifier, liftDeadline, Sql, sql } from '../sql';
import { type Column, columnsOf, dropIndexes, ownTables } from './catalogue';
import { readBackupFile, unzipped } from './file';
import { END, FORMAT_VERSION, type Header, header, type Progress, readBatch, rowsIn } from './format';

function damaged(path: string): OperatorError {
  return new OperatorError(`${path} is damaged, or is not a Haazir backup. Nothing was changed.`);
}

/** Reads the header, and checks the whole file against its checksum, before any database is touched. */
export async function verifyBackup(path: string): Promise<Header> {
  let found: Header;
  try {
    const lines = readBackupFile(path);
    const first: unknown = (await lines.next()).value;
    await lines.return(undefined);
    found = header.parse(JSON.parse(String(first)));
    await finished(unzipped(path).resume());
  } catch (error) {
    if (/^E[A-Z]+$/.test(String(errorCodeOf(error))))
      throw new OperatorError(`Cannot read ${path}: ${reasonOf(error)}.`);
    throw damaged(path);
  }
  if (found.version > FORMAT_VERSION)
    throw new OperatorError(`${path} comes from a newer Haazir: upgrade Haazir to use it.`);
  pendingMigrations(found.migrations, path);
  return found;
}

/** Takes away a schema that a first start made, so that the backup's own version can be built. */
async function clearIfEmpty(em: EntityManager): Promise<void> {
  const applied = await appliedMigrations(em);
  pendingMigrations(applied, 'This database');
  const tables = await ownTables(em, applied);
  for (const table of tables) {
    await execute(em, sql`lock table ${identifier(table)}`);
    const rows = await execute<object>(em, sql`select from ${identifier(table)} limit 1`);
    // A failed login at an empty server is counted, but is nobody's data.
    if (rows.length > 0 && table !== 'attempt_count')
      throw new OperatorError(
        `The database already holds data (in ${table}): restore needs an empty one. Nothing was changed.`,
      );
  }
  // Without `cascade`, which would take someone else's view or foreign key along.
  const names = [...tables, 'schema_migration'].map((table) => identifier(table).text);
  await execute(em, new Sql(`drop table if exists ${names.join(', ')}`, []));
}

type Cell = string | number | boolean | null | undefined;

/** Written here, since knex would copy an array's every element several times over. */
function elementOf(cell: Cell): string {
  return typeof cell === 'string' ? `"${cell.replace(/["\\]/g, '\\$&')}"` : String(cell ?? 'null');
}

/**
 * A batch goes as one array for each column, which the database reads much faster than JSON, while this process turns
 * the next one. So a column may not itself hold an array or JSON.
 */
function insertOf(table: string, columns: Column[], rows: Record<string, Cell>[]): Sql {
  const arrays = columns.map(({ type }) => `unnest(?::${type}[])`);
  const values = columns.map(({ name }) => `{${rows.map((row) => elementOf(row[name])).join()}}`);
  return new Sql(`insert into ${identifier(table).text} select ${arrays.join(', ')}`, values);
}

/** Loads the rows of the tables that are expected, reading each batch while the one before it goes in. */
async function loadRows(
  em: EntityManager,
  path: string,
  expected: Header,
  onProgress?: Progress,
): Promise<void> {
  const columns = await columnsOf(em, Object.keys(expected.tables));
  let [done, last] = [0, ''];
  let inserting = Promise.resolve();
  for await (last of readBackupFile(path)) {
    const batch = readBatch(last);
    if (!batch || !(batch.table in expected.tables)) continue;
    const rows = JSON.parse(batch.rows) as Record<string, Cell>[];
    const insert = insertOf(batch.table, columns.get(batch.table) ?? [], rows);
    await inserting;
    inserting = executePrepared(em, insert).then(() => {
      done += rows.length;
      onProgress?.(Math.min(done, rowsIn(expected)), rowsIn(expected));
    });
    // Its failure is met at the next wait.
    inserting.catch(() => undefined);
    // Lets it leave before the next batch takes the thread.
    await setImmediate();
  }
  await inserting;
  if (last !== END || done !== rowsIn(expected)) throw damaged(path);
}

/**
 * In one transaction: builds the schema of the backup's day, loads it, and migrates on to today's. It gives back what it
 * loaded, which leaves out any table of someone else's that release 1.0.0 took along.
 */
export async function restore(
  { orm, engine }: Database,
  path: string,
  about: Header,
  onProgress?: Progress,
): Promise<Header> {
  const load = async (em: EntityManager) => {
    await liftDeadline(em);
    await clearIfEmpty(em);
    await applyMigrations(em, about.migrations);
    const own = await ownTables(em, about.migrations);
    const loaded = {
      ...about,
      tables: Object.fromEntries(own.map((table) => [table, about.tables[table] ?? 0])),
    };
    const rebuildIndexes = await dropIndexes(em, own);
    await loadRows(em, path, loaded, onProgress);
    await rebuildIndexes();
    await applyMigrations(em, pendingMigrations(about.migrations, path));
    for (const table of await ownTables(em, await appliedMigrations(em)))
      await execute(em, sql`analyze ${identifier(table)}`);
    return loaded;
  };
  try {
    return await engine.exclusively(() => orm.em.fork().transactional(load));
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(`Cannot load ${path}: ${reasonOf(error)}. Nothing was changed.`);
  }
}
