import { IsolationLevel } from '@mikro-orm/core';
import type { Database } from '../database';
import { appliedMigrations, pendingMigrations } from '../migrate';
import { execute, executeOne, identifier, liftDeadline, sql } from '../sql';
import { columnsOf, ownTables, parentsFirst } from './catalogue';
import { batchLine, END, FORMAT, FORMAT_VERSION, type Header } from './format';

/** The lines of a backup, all from one moment, a batch at a time. */
export async function* dump({ orm }: Database, now: Date): AsyncGenerator<string> {
  const em = orm.em.fork();
  await em.begin({ isolationLevel: IsolationLevel.REPEATABLE_READ, readOnly: true });
  try {
    await liftDeadline(em);
    const migrations = await appliedMigrations(em);
    // A newer release's tables would be taken for someone else's, and left out.
    pendingMigrations(migrations, 'This database');
    const tables: Header['tables'] = {};
    for (const table of await parentsFirst(em, await ownTables(em, migrations))) {
      const { rows } = await executeOne<{ rows: number }>(
        em,
        sql`select count(*)::int as rows from ${identifier(table)}`,
      );
      tables[table] = rows;
    }
    const header: Header = {
      format: FORMAT,
      version: FORMAT_VERSION,
      createdAt: now.toISOString(),
      migrations,
      tables,
    };
    yield JSON.stringify(header);

    const columns = await columnsOf(em, Object.keys(tables));
    for (const table of Object.keys(tables)) {
      await execute(
        em,
        sql`declare dumped no scroll cursor for select row_to_json(t.*)::text as json from ${identifier(table)} t`,
      );
      // A row that holds a file is megabytes long.
      const batch = columns.get(table)?.some(({ type }) => type === 'bytea') ? sql`2` : sql`2000`;
      for (;;) {
        const rows = await execute<{ json: string }>(em, sql`fetch ${batch} from dumped`);
        if (rows.length === 0) break;
        yield batchLine(
          table,
          rows.map(({ json }) => json),
        );
      }
      await execute(em, sql`close dumped`);
    }
    yield END;
  } finally {
    await em.rollback();
  }
}
