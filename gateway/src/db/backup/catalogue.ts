import type { EntityManager } from '@mikro-orm/postgresql';
import { MIGRATIONS } from '../migrations/list';
import { execute, sql, Sql } from '../sql';

const TABLE_CHANGE = /\bcreate table (\w+)|\bdrop table (\w+)|\balter table (\w+) rename to (\w+)/g;

/** The tables that these migrations make, read from their own SQL. A database may hold other people's too. */
export async function ownTables(em: EntityManager, migrations: string[]): Promise<string[]> {
  const tables = new Set<string>();
  for (const { class: Migration } of MIGRATIONS.filter(({ name }) => migrations.includes(name))) {
    const migration = new Migration(em.getDriver(), em.config);
    await Promise.resolve(migration.up());
    const statements = migration.getQueries().filter((statement) => typeof statement === 'string');
    for (const [, made, dropped, renamed, newName] of statements.join(';').matchAll(TABLE_CHANGE)) {
      tables.delete(dropped ?? renamed ?? '');
      if (!dropped) tables.add(made ?? newName ?? '');
    }
  }
  return [...tables];
}

/** Parents before their children, which is the order that a backup keeps. */
export async function parentsFirst(em: EntityManager, names: string[]): Promise<string[]> {
  const tables = await execute<{ name: string; parents: string[] }>(
    em,
    sql`select name, array(select parent from unnest(${names}::text[]) parent, pg_constraint
                           where conrelid = name::regclass and confrelid = parent::regclass and parent <> name) as parents
        from unnest(${names}::text[]) name order by name`,
  );
  const ordered: string[] = [];
  while (ordered.length < tables.length) {
    const next = tables.find(
      ({ name, parents }) => !ordered.includes(name) && parents.every((p) => ordered.includes(p)),
    );
    if (!next)
      throw new Error('The tables refer to each other in a circle, so they have no order to be loaded in');
    ordered.push(next.name);
  }
  return ordered;
}

/** Drops these tables' keys, indexes and triggers, and returns the way to build them again: far quicker than row by row. */
export async function dropIndexes(em: EntityManager, tables: string[]): Promise<() => Promise<void>> {
  const parts = await execute<{ drop: string; build: string }>(
    em,
    sql`select format('alter table %s drop constraint %I', conrelid::regclass, conname) as drop,
               format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as build,
               contype = 'f' as refers
        from pg_constraint where conrelid = any(${tables}::text[]::regclass[]) and contype in ('p', 'u', 'f')
        union all
        select format('drop index %s', indexrelid::regclass), pg_get_indexdef(indexrelid), false from pg_index
        where indrelid = any(${tables}::text[]::regclass[]) and indexrelid not in (select conindid from pg_constraint)
        union all
        select format('drop trigger %I on %s', tgname, tgrelid::regclass), pg_get_triggerdef(oid), false from pg_trigger
        where tgrelid = any(${tables}::text[]::regclass[]) and not tgisinternal
        order by refers desc`,
  );
  for (const { drop } of parts) await execute(em, new Sql(drop, []));
  return async () => {
    for (const { build } of parts.reverse()) await execute(em, new Sql(build, []));
  };
}

export interface Column {
  name: string;
  type: string;
}

/** By table, in the table's own order. */
export async function columnsOf(em: EntityManager, tables: string[]): Promise<Map<string, Column[]>> {
  const columns = await execute<Column & { table: string }>(
    em,
    sql`select given as "table", attname as name, format_type(atttypid, null) as type
        from unnest(${tables}::text[]) given, pg_attribute
        where attrelid = given::regclass and attnum > 0 and not attisdropped order by attnum`,
  );
  return new Map(tables.map((table) => [table, columns.filter((column) => column.table === table)]));
}
