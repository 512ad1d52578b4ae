import type { Client } from 'pg';
import type { Logger } from 'pino';
import type { Engine } from '../engine';
import { NO_DEADLINE } from '../sql';
import { Connections } from './connections';
import { findWay } from './first-contact';
import { Notifications } from './notifications';

const SCHEMA_LOCK = 0x4841_415a;
/** With a statement's own deadline, this keeps every call within 40 seconds. */
const QUEUE_MS = 15_000;

export async function openPostgresql(url: string, poolSize: number, log: Logger): Promise<Engine> {
  const { config, protection } = await findWay(url);
  const connections = new Connections(config, () =>
    log.error('The database has gone silent; dropping every connection to it'),
  );
  const notifications = new Notifications(connections, log);
  await notifications.listen();
  const afterCreate = (client: Client, done: (error?: unknown) => void) =>
    void connections.adopt(client).then(() => done(), done);

  return {
    kind: 'postgresql',
    protection,
    events: notifications.events,
    ormOptions: {
      // pg reads the address itself; the ORM only insists on a name.
      dbName: 'haazir',
      pool: { min: 0, max: poolSize, acquireTimeoutMillis: QUEUE_MS, afterCreate },
      driverOptions: { connection: config },
    },
    async exclusively(work) {
      const client = await connections.connect();
      try {
        // Another gateway's migration may take any time. The lock outlasts this transaction.
        for (const statement of ['begin', NO_DEADLINE, `select pg_advisory_lock(${SCHEMA_LOCK})`, 'commit'])
          await client.query(statement);
        return await work();
      } finally {
        await client.end();
      }
    },
    close: () => notifications.close(),
  };
}
