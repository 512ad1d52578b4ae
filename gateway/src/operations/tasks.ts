import { dump } from '../db/backup/dump';
import { appliedMigrations, pendingMigrations } from '../db/migrate';
import type { Protection } from '../db/postgresql/address';
import { executeOne, sql } from '../db/sql';
import { anonymousContext, type Services } from '../domain/core/context';
import { DomainError } from '../domain/core/domain-error';
import type { Unchecked } from '../domain/core/input';
import { findWrongSums, rebuildSums } from '../domain/ledger/stored-sums';
import { resetAnyonesFactors, untieAnyone } from '../domain/people/credentials';
import { createAdmin, resetPassword, setCollege } from '../domain/people/operator';
import { OperatorError } from '../operator-error';
import { upgrade } from './upgrade';

export interface DatabaseStatus {
  kind: 'embedded' | 'postgresql';
  protection?: Protection;
  version: string;
  fsync: boolean;
  pendingMigrations: string[];
  /** The database's clock less this machine's, in milliseconds. */
  clockSkew: number;
}

interface Job {
  services: Services;
  dataDir: string;
  input: Unchecked;
}

/**
 * What commands ask of the database. Each gives lines of text, so that it can run in the command's own process or,
 * while a server holds the embedded database, in that server.
 */
export const TASKS = {
  dump: ({ services }: Job) => dump(services.database, services.clock.now()),

  async *migrate({ services, dataDir }: Job) {
    const lines: string[] = [];
    const applied = await upgrade(services, dataDir, (line) => lines.push(line), console.error);
    yield* lines;
    yield applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'The database is up to date.';
  },

  async *status({ services }: Job) {
    const { em, clock } = anonymousContext(services);
    const pending = pendingMigrations(await appliedMigrations(em), 'This database');
    const { version, fsync, now } = await executeOne<{ version: string; fsync: boolean; now: Date }>(
      em,
      sql`select current_setting('server_version') as version, current_setting('fsync')::boolean as fsync, now()`,
    );
    const clockSkew = now.getTime() - clock.now().getTime();
    const status: DatabaseStatus = {
      kind: services.database.engine.kind,
      protection: services.database.engine.protection,
      version,
      fsync,
      pendingMigrations: pending,
      clockSkew,
    };
    yield JSON.stringify(status);
  },

  /** Gives how many classes' stored sums were wrong, and have been rebuilt. */
  async *mendSums({ services }: Job) {
    const context = anonymousContext(services);
    const wrong = await findWrongSums(context);
    if (wrong.length > 0) await rebuildSums(context, wrong);
    yield String(wrong.length);
  },

  async *createAdmin({ services, dataDir, input }: Job) {
    await upgrade(services, dataDir, () => undefined);
    const { user, founded } = await createAdmin(anonymousContext(services), input);
    yield `${user.email} is now an admin of ${user.college?.name}${founded ? ', which is new' : ''}.`;
  },

  async *resetPassword({ services, dataDir, input }: Job) {
    await upgrade(services, dataDir, () => undefined);
    const user = await resetPassword(anonymousContext(services), input);
    yield `${user.email} has a new password, and is logged out everywhere.`;
    if (user.college?.ssoRequired)
      yield 'Its college requires single sign-on, so the password works for one day.';
  },

  async *resetSecondFactor({ services, dataDir, input }: Job) {
    await upgrade(services, dataDir, () => undefined);
    const user = await resetAnyonesFactors(anonymousContext(services), input);
    yield `${user.email} has no second factor now, and is logged out everywhere.`;
  },

  async *untieSso({ services, dataDir, input }: Job) {
    await upgrade(services, dataDir, () => undefined);
    const user = await untieAnyone(anonymousContext(services), input);
    yield `${user.email} is logged out everywhere. Their next single sign-on goes by this address.`;
  },

  async *setCollege({ services, dataDir, input }: Job) {
    await upgrade(services, dataDir, () => undefined);
    const user = await setCollege(anonymousContext(services), input);
    yield `${user.email} now belongs to ${user.college?.name}, whose admins can confirm or reclaim the account.`;
  },
};

export type TaskName = keyof typeof TASKS;

export async function* runTask(name: TaskName, job: Job): AsyncGenerator<string> {
  try {
    yield* TASKS[name](job);
  } catch (error) {
    throw error instanceof DomainError ? new OperatorError(error.message) : error;
  }
}
