import type { EntityManager } from '@mikro-orm/postgresql';
import { execute, sql } from '../sql';

interface Table {
  name: string;
  parents: string[];
}

/** Haazir's tables as the database itself lists them, so a new one is never forgotten. Parents come first. */
export async function listTables(em: EntityManager): Promise<string[]> {
  const tables = await execute<Table>(
    em,
    sql`select t.relname::text as name,
               array(select p.relname::text from pg_constraint k join pg_class p on p.oid = k.confrelid
                     where k.conrelid = t.oid and p.oid <> t.oid) as parents
        from pg_class t
        where t.relkind = 'r' and t.relnamespace = current_schema()::regnamespace and t.relname <> 'schema_migration'
        order by name`,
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
