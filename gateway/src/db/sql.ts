import type { EntityManager } from '@mikro-orm/postgresql';
import { raw } from '@mikro-orm/core';
import { types } from 'pg';

type Value = string | number | boolean | Date | null | string[] | number[];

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

/** Runs a statement in the entity manager's transaction, if it has one. Timestamps come back as dates. */
export async function execute<Result = never>(
  em: EntityManager,
  statement: Sql,
  name?: string,
): Promise<Result[]> {
  const transaction = em.getTransactionContext<ReturnType<EntityManager['getKnex']>>();
  const run = (): Promise<unknown> =>
    (transaction ?? em.getKnex()).raw(statement.text, statement.values).options({ types, name }).then();
  const running = transaction ? (lastStatements.get(transaction) ?? Promise.resolve()).then(run, run) : run();
  if (transaction) lastStatements.set(transaction, running);
  const result = await running;
  return (result as { rows: Result[] }).rows;
}

export const NO_DEADLINE = `select set_config('statement_timeout', '0', true), set_config('idle_in_transaction_session_timeout', '0', true)`;

/** Lets the rest of this transaction take as long as it needs: for a migration, a backup, an import or a long file. */
export async function liftDeadline(em: EntityManager): Promise<void> {
  await execute(em, new Sql(NO_DEADLINE, []));
}

const statementNames = new Map<string, string>();

/** For the few statements of a check-in, which take as long to plan as to run: each connection plans them once. */
export function executePrepared<Result = never>(em: EntityManager, statement: Sql): Promise<Result[]> {
  const name = statementNames.get(statement.text) ?? `haazir_${statementNames.size}`;
  statementNames.set(statement.text, name);
  return execute(em, statement, name);
}

/** For a statement that always gives exactly one row. */
export async function executeOne<Result>(em: EntityManager, statement: Sql): Promise<Result> {
  const [row] = await execute<Result>(em, statement);
  if (!row) throw new Error(`No row came from: ${statement.text}`);
  return row;
}

/** Lets an ORM condition use a hand-written subquery. */
export function among(subquery: Sql): { $in: string[] } {
  return { $in: raw<object, string[]>(subquery.text, [...subquery.values]) };
}

/** A `like` pattern in which the user's own `%` and `_` are plain text. */
export function containing(text: string): string {
  return `%${text.replace(/[\\%_]/g, '\\$&')}%`;
}
