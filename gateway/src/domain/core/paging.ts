import { pageInput, problemsOf } from '@haazir/schema';
import {
  type EntityClass,
  type EntityManager,
  type EntityName,
  type FilterQuery,
  type QueryOrderMap,
} from '@mikro-orm/postgresql';
import { findBySql } from '../../db/find-by-sql';
import { execute, executePrepared, type Sql, sql } from '../../db/sql';
import { DomainError, refuseInvalid } from './domain-error';

export interface PageRequest {
  first?: number;
  after?: string;
}

export interface Page<Item> {
  items: Item[];
  offset: number;
  totalCount: number;
}

/** Cursors are opaque to clients. Today one holds the number of rows up to and including its own. */
export function cursorAt(position: number): string {
  return Buffer.from(`p${position}`).toString('base64url');
}

function offsetOf({ after }: PageRequest): number {
  if (after === undefined) return 0;
  const position = /^p(\d{1,9})$/.exec(Buffer.from(after, 'base64url').toString())?.[1];
  if (!position)
    throw new DomainError('INVALID_INPUT', 'after is not a cursor of this list', { field: 'after' });
  return Number(position);
}

export async function findPage<Entity extends { id: string }>(
  em: EntityManager,
  entity: EntityName<Entity>,
  { where, orderBy }: { where: FilterQuery<NoInfer<Entity>>; orderBy: QueryOrderMap<NoInfer<Entity>> },
  request: PageRequest,
): Promise<Page<Entity>> {
  const offset = offsetOf(request);
  const tieBreak = { id: 'asc' } as QueryOrderMap<Entity>;
  const [items, totalCount] = await em.findAndCount(entity, where, {
    orderBy: [orderBy, tieBreak],
    limit: request.first,
    offset,
  });
  return { items, offset, totalCount };
}

/** Like `findPage`, for a statement that selects whole rows in order. */
export async function findPageBySql<Entity extends object>(
  em: EntityManager,
  entity: EntityClass<Entity>,
  rows: Sql,
  request: PageRequest,
): Promise<Page<Entity>> {
  const offset = offsetOf(request);
  const items = await findBySql(em, entity, sql`${rows} limit ${request.first ?? null} offset ${offset}`);
  const isLast = items.length !== request.first && (items.length > 0 || offset === 0);
  const [all] = isLast
    ? []
    : await executePrepared<{ count: number }>(em, sql`select count(*)::int from (${rows}) listed`);
  return { items, offset, totalCount: all?.count ?? offset + items.length };
}

/** The same, for rows that are no entity's. */
export async function pageOfRows<Row>(
  em: EntityManager,
  rows: Sql,
  request: PageRequest,
): Promise<Page<Row>> {
  const offset = offsetOf(request);
  const items = await execute<Row>(em, sql`${rows} limit ${request.first ?? null} offset ${offset}`);
  const [all] = await execute<{ count: number }>(em, sql`select count(*)::int from (${rows}) listed`);
  return { items, offset, totalCount: all?.count ?? 0 };
}

/** For lists that one query gives whole. */
export function slicePage<Item>(all: Item[], request: PageRequest): Page<Item> {
  const offset = offsetOf(request);
  return {
    items: all.slice(offset, request.first && offset + request.first),
    offset,
    totalCount: all.length,
  };
}

/** For a list that no use case of its own has paged. */
export function checkedFirst(first: unknown): number | undefined {
  const { data, error } = pageInput.safeParse({ first });
  if (error) refuseInvalid(problemsOf(error));
  return data?.first;
}

/** For a short list that is cut off, and not paged. */
export function firstOf<Item>(all: Item[], first: unknown): Item[] {
  return all.slice(0, checkedFirst(first));
}
