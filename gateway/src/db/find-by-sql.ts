import { type EntityClass, type EntityManager, type EntityMetadata, wrap } from '@mikro-orm/postgresql';

import { mapInTurns } from '../scheduling/in-turns';
import { anyOf, executePrepared, identifier, Sql, sql } from './sql';

/** An entity and all that it loads eagerly, each before those that it refers to. */
function withRelated(meta: EntityMetadata): EntityMetadata[] {
  const all = [
    meta,
    ...meta.relations.flatMap(({ eager, targetMeta }) =>
      eager && targetMeta ? withRelated(targetMeta) : [],
    ),
  ];
  return all.filter((each, index) => all.lastIndexOf(each) === index);
}

function planFor(root: EntityMetadata) {
  const metas = withRelated(root);
  const related = metas.slice(1).map((meta, index) => {
    const ids = metas.flatMap(({ relations }, from) =>
      relations
        .filter(({ targetMeta }) => targetMeta === meta)
        .map(({ fieldNames }) => `select ${fieldNames.join()} from t${from}`),
    );
    return `, t${index + 1} as (select * from ${meta.tableName} where id = any(array(${ids.join(' union all ')})))`;
  });
  const lists = metas.map((_meta, index) => `(select json_agg(t) from t${index} t) as t${index}`);
  return { metas, rest: new Sql(`${related.join('')} select ${lists.join(', ')}`, []) };
}

const plans = new WeakMap<EntityMetadata, ReturnType<typeof planFor>>();

/**
 * The entities whose whole rows a statement selects, in its order, with their eager relations. It is one prepared
 * statement, where `em.find` builds and sends one for each relation. Pending changes are not flushed first.
 */
export async function findBySql<Entity extends object>(
  em: EntityManager,
  entity: EntityClass<Entity>,
  rows: Sql,
  run = executePrepared,
): Promise<Entity[]> {
  const root = em.getMetadata(entity) as EntityMetadata;
  const plan = plans.get(root) ?? planFor(root);
  plans.set(root, plan);
  const [lists] = await run<Record<string, { id: string }[] | null>>(
    em,
    sql`with t0 as materialized (${rows})${plan.rest}`,
  );

  let found: object[] = [];
  for (const [index, { className }] of [...plan.metas.entries()].reverse())
    found = await mapInTurns(
      lists?.[`t${index}`] ?? [],
      (row) => loaded(em, className, row.id) ?? em.map<object>(className, row, MAPPING),
    );
  return found as Entity[];
}

/** The rows are the database's own, and related ones are mapped first. */
const MAPPING = { schema: undefined, validate: false, cascade: false };

function loaded(em: EntityManager, className: string, id: string): object | undefined {
  const known = em.getUnitOfWork().getById<{ id: string }>(className, id);
  return known && wrap(known).isInitialized() ? known : undefined;
}

/** A find for another field of the request may have read an entity, and not yet what it loads eagerly. */
function isWhole({ relations }: EntityMetadata, entity: object | undefined): boolean {
  if (!entity || !wrap(entity).isInitialized()) return false;
  return relations.every(({ name, eager, targetMeta }) => {
    const related = eager && (entity as Record<string, object | null>)[name];
    return !related || !targetMeta || isWhole(targetMeta, related);
  });
}

/** By id. Only those that this request has not read already are fetched. */
export async function findByIds<Entity extends { id: string }>(
  em: EntityManager,
  entity: EntityClass<Entity>,
  ids: Iterable<string>,
): Promise<Map<string, Entity>> {
  const meta = em.getMetadata(entity) as EntityMetadata;
  const { className, tableName } = meta;
  const wanted = [...new Set(ids)];
  const missing = wanted.filter((id) => !isWhole(meta, loaded(em, className, id)));
  if (missing.length > 0)
    await findBySql(em, entity, sql`select * from ${identifier(tableName)} where id = ${anyOf(missing)}`);
  return new Map(
    wanted.flatMap((id) => {
      const found = loaded(em, className, id);
      return found ? [[id, found as Entity]] : [];
    }),
  );
}
