import { type Sql, sql } from '../../db/sql';

// `departmentKey` and `labelKey` of the schema, in SQL.

export function sqlDepartmentKey(name: Sql): Sql {
  return sql`lower(regexp_replace(${name}, '[[:space:]\u00a0.]', '', 'g'))`;
}

export function sqlLabelKey(label: Sql): Sql {
  return sql`lower(regexp_replace(${label}, '[[:space:]\u00a0]|[.][[:space:]]*$', '', 'g'))`;
}
