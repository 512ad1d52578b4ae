import type { Options } from '@mikro-orm/postgresql';
import type { EventBus } from './event-bus';

/** What differs between the embedded database and a PostgreSQL server. */
export interface Engine {
  kind: 'embedded' | 'postgresql';
  ormOptions: Options;
  events: EventBus;
  /** Runs `work` while no other process may change the schema. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}
