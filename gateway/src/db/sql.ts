import { raw } from '@mikro-orm/core';
import type { EntityManager } from '@mikro-orm/postgresql';
import { types } from 'pg';
import { poolOf } from './pool';

type Value = string | number | boolean | Date | Buffer | null | string[] | number[];

/** A statement, or a part of one, whose values travel apart from its text. */
export class Sql {
  constructor(
    readonly text: string,
    readonly values: readonly Value[],
  ) {}
}

export function sql(strings: TemplateStringsArray, ...parts: (Sql | Value)[]): Sql {
  let text = strings[0] ?? '';
  const values: Value[] = [];
  parts.forEach((part, index) => {
    text += (part instanceof Sql ? part.text : '?') + (strings[index + 1] ?? '');
    values.push(...(part instanceof Sql ? part.values : [part]));
  });
  return new Sql(text, values);
}

/** A table or column name from the catalogue. */
export function identifier(name: string): Sql {
  return new Sql(`"${name.replaceAll('"', '""')}"`, []);
}

/** A transaction has one connection, which pg wants to be given one statement at a time. */
const lastStatements = new WeakMap<object, Promise<unknown>>();

const prepared = new Map<string, { name: string; text: string }>();

async function send<Result>(
  em: EntityManager,
  statement: Sql,
  way?: 'prepared' | 'urgent',
): Promise<Result[]> {
  const pool = poolOf(em);
  const known = way && prepared.get(statement.text);
  const text = known?.text ?? pool.positionBindings(statement.text);
  const name = way && (known?.name ?? `haazir_${prepared.size}`);
  if (name && !known) prepared.set(statement.text, { name, text });

  async function run() {
    const connection = await ((way === 'urgent' && pool.acquireUrgently?.()) || pool.acquireConnection());
    try {
      return (await connection.query({ name, text, values: [...statement.values], types })).rows as Result[];
    } finally {
      await pool.releaseConnection(connection);
    }
  }
  if (!em.isInTransaction()) return run();
  const running = (lastStatements.get(pool) ?? Promise.resolve()).then(run, run);
  lastStatements.set(pool, running);
  return running;
}

/** Runs a statement in the entity manager's transaction, if it has one. Timestamps come back as dates. */
export function execute<Result = never>(em: EntityManager, statement: Sql): Promise<Result[]> {
  return send(em, statement);
}

/** For a statement that is sent often, and takes as long to plan as to run: each connection plans it once. */
export function executePrepared<Result = never>(em: EntityManager, statement: Sql): Promise<Result[]> {
  return send(em, statement, 'prepared');
}

/** For the statements of a check-in or a login. They are prepared too, and may use the connections that are kept for them. */
export function executeUrgently<Result = never>(em: EntityManager, statement: Sql): Promise<Result[]> {
  return send(em, statement, 'urgent');
}

/** How many rows to send as one statement's JSON. Many more would hold the event loop while it is written. */
export const ROWS_A_STATEMENT = 2500;

export const NO_DEADLINE = `select set_config('statement_timeout', '0', true), set_config('idle_in_transaction_session_timeout', '0', true)`;

/** Lets the rest of this transaction take as long as it needs: for a migration, a backup, an import or a long file. */
export async function liftDeadline(em: EntityManager): Promise<void> {
  await execute(em, new Sql(NO_DEADLINE, []));
}

/** For a statement that always gives exactly one row. */
export async function executeOne<Result>(em: EntityManager, statement: Sql): Promise<Result> {
  const [row] = await execute<Result>(em, statement);
  if (!row) throw new Error(`No row came from: ${statement.text}`);
  return row;
}

/**
 * In a prepared statement, for `= ${anyOf(ids)}`. A plan that knows the list to be short always looks cheaper than one that
 * is kept, so the statement would be planned anew each time.
 */
export function anyOf(values: string[], type: 'uuid' | 'text' = 'uuid'): Sql {
  return new Sql(`any((select ?::${type}[])::${type}[])`, [values]);
}

/** Lets an ORM condition use a hand-written subquery. */
export function among(subquery: Sql): { $in: string[] } {
  // The ORM would spread a list over several placeholders.
  const asArray = (items: (string | number)[]) =>
    `{${items.map((item) => `"${String(item).replace(/["\\]/g, '\\$&')}"`).join()}}`;
  const values = subquery.values.map((value) => (Array.isArray(value) ? asArray(value) : value));
  return { $in: raw<object, string[]>(subquery.text, values) };
}

/** A `like` pattern in which the user's own `%` and `_` are plain text. */
export function containing(text: string): string {
  return `%${text.replace(/[\\%_]/g, '\\$&')}%`;
}
