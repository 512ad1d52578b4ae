import { MigrationRunner } from '@mikro-orm/migrations';
import type { EntityManager } from '@mikro-orm/postgresql';
import { OperatorError } from '../operator-error';
import type { Database } from './database';
import { MIGRATIONS } from './migrations/list';
import { execute, executeOne, liftDeadline, sql } from './sql';

export async function appliedMigrations(em: EntityManager): Promise<string[]> {
  const { found } = await executeOne<{ found: boolean }>(
    em,
    sql`select to_regclass('schema_migration') is not null as found`,
  );
  if (!found) return [];
  const rows = await execute<{ name: string }>(em, sql`select name from schema_migration order by name`);
  return rows.map(({ name }) => name);
}

/** What is still to be applied. `holder` names the database or backup, in case it is newer than this code. */
export function pendingMigrations(applied: string[], holder: string): string[] {
  const known = MIGRATIONS.map(({ name }) => name);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new OperatorError(
      `${holder} comes from a newer Haazir (it has ${unknown}): upgrade Haazir to use it.`,
    );
  }
  return known.filter((name) => !applied.includes(name));
}

/**
 * Runs the named migrations inside the caller's transaction. MikroORM's own Migrator does its bookkeeping on a
 * second connection, which the embedded database lacks, and so could not make a restore all or nothing.
 */
export async function applyMigrations(
  em: EntityManager,
  names: string[],
  onStep?: (line: string) => void,
): Promise<void> {
  await liftDeadline(em);
  await execute(
    em,
    sql`create table if not exists schema_migration (name text primary key, applied_at timestamptz not null default now())`,
  );
  const runner = new MigrationRunner(
    em.getDriver(),
    { transactional: true, disableForeignKeys: false },
    em.config,
  );
  runner.setMasterMigration(em.getTransactionContext());
  for (const { name, class: Migration } of MIGRATIONS.filter((migration) => names.includes(migration.name))) {
    onStep?.(`Upgrading the database: step ${names.indexOf(name) + 1} of ${names.length}, ${name}.`);
    await runner.run(new Migration(em.getDriver(), em.config), 'up');
    await execute(em, sql`insert into schema_migration (name) values (${name})`);
  }
}

/** Applies what is pending, all or nothing, and returns the names. Gateways that start together take turns. */
export function migrate(
  { orm, engine }: Database,
  upgrading?: { before: () => Promise<void>; onStep: (line: string) => void },
): Promise<string[]> {
  return engine.exclusively(async () => {
    const applied = await appliedMigrations(orm.em.fork());
    const pending = pendingMigrations(applied, 'This database');
    if (pending.length === 0) return [];
    const hooks = applied.length > 0 ? upgrading : undefined;
    await hooks?.before();
    await orm.em.fork().transactional((em) => applyMigrations(em, pending, hooks?.onStep));
    return pending;
  });
}
