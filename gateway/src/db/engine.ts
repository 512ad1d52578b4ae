import type { Options } from '@mikro-orm/postgresql';
import type { EventBus } from './event-bus';
import type { Protection } from './postgresql/address';

/** What differs between the embedded database and a PostgreSQL server. */
export interface Engine {
  kind: 'embedded' | 'postgresql';
  /** Of the connections to a server. */
  protection?: Protection;
  ormOptions: Options;
  events: EventBus;
  /** Aborts, with the cause, if the database stops in a way that only a restart can mend. */
  stopped?: AbortSignal;
  /** Runs `work` while no other process may change the schema. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}
