import { MikroORM } from '@mikro-orm/postgresql';
import type { Logger } from 'pino';
import type { Engine } from './engine';
import { AccessToken } from './entities/access-token';
import { AttendanceSession } from './entities/attendance-session';
import { AuditEntry } from './entities/audit-entry';
import { ChangeRequest } from './entities/change-request';
import { Class } from './entities/class';
import { College } from './entities/college';
import { CorrectionRequest } from './entities/correction-request';
import { Duty } from './entities/duty';
import { Enrollment } from './entities/enrollment';
import { LeaveRequest } from './entities/leave-request';
import { RollCall } from './entities/roll-call';
import { RollDisagreement } from './entities/roll-disagreement';
import { Subject } from './entities/subject';
import { Term } from './entities/term';
import { User } from './entities/user';
import { keepReserve } from './pool';
import { placeOf } from './postgresql/address';
import { openPostgresql } from './postgresql/engine';

export interface Database {
  orm: MikroORM;
  engine: Engine;
  close(): Promise<void>;
}

interface DatabaseSettings {
  dataDir: string;
  databaseUrl?: string;
  databasePoolSize: number;
}

/** For a person to recognise it by. It holds no password. */
export function nameDatabase({ dataDir, databaseUrl }: DatabaseSettings): string {
  return databaseUrl ? `PostgreSQL at ${placeOf(databaseUrl)}` : `the embedded database in ${dataDir}`;
}

async function openEngine(settings: DatabaseSettings, log: Logger): Promise<Engine> {
  if (settings.databaseUrl) return openPostgresql(settings.databaseUrl, settings.databasePoolSize, log);
  // Loaded on demand: a gateway on PostgreSQL needs neither its memory nor its native lock.
  const { openEmbedded } = await import('./embedded');
  return openEmbedded(settings.dataDir);
}

/** Connects, without migrating. */
export async function openDatabase(settings: DatabaseSettings, log: Logger): Promise<Database> {
  const engine = await openEngine(settings, log);
  // The driver's own words would go to the console, outside the JSON log, and may hold a query's values.
  const quiet = () => undefined;
  const orm = await MikroORM.init({
    ...engine.ormOptions,
    driverOptions: { ...engine.ormOptions.driverOptions, log: { warn: quiet, error: quiet } },
    entities: [
      AccessToken,
      AttendanceSession,
      AuditEntry,
      Class,
      College,
      ChangeRequest,
      CorrectionRequest,
      Duty,
      RollCall,
      RollDisagreement,
      Enrollment,
      LeaveRequest,
      Subject,
      Term,
      User,
    ],

    loadStrategy: 'select-in',
    // Watching each field doubles the cost of loading a row. So a changed entity is written by a flush, and never before a find.
    discovery: {
      onMetadata: ({ properties }) =>
        Object.values(properties).forEach((property) => (property.trackChanges = false)),
    },
    // There are no filters, and looking for them slows every read.
    autoJoinRefsForFilters: false,
    ensureDatabase: false,
    logger: quiet,
  });
  keepReserve(orm.em, engine.kind === 'embedded' ? 1 : settings.databasePoolSize);
  return {
    orm,
    engine,
    async close() {
      await orm.close();
      await engine.close();
    },
  };
}
