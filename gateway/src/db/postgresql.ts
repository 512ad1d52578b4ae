import { Client, type ClientConfig } from 'pg';
import type { Logger } from 'pino';
import { OperatorError, reasonOf } from '../operator-error';
import type { Engine } from './engine';
import { EventBus } from './event-bus';

const CHANNEL = 'haazir';
const SCHEMA_LOCK = 0x4841_415a;
const CONNECT_TIMEOUT_MS = 5000;
const RECONNECT_DELAY_MS = 500;
const OLDEST_VERSION = 150_000;

async function connect(config: ClientConfig): Promise<Client> {
  const client = new Client(config);
  // An unheard 'error' would end the process. Users of the client see the failure in a query or in 'end'.
  client.on('error', () => undefined);
  await client.connect();
  return client;
}

/** LISTEN and NOTIFY on a connection of their own, which comes back by itself after a drop. */
class Notifications {
  readonly events = new EventBus((topic) => {
    this.unsent.add(topic);
    queueMicrotask(() => void this.flush());
  });
  private readonly unsent = new Set<string>();
  private client: Client | undefined;
  private flushing = false;
  private closed = false;

  constructor(
    private readonly config: ClientConfig,
    private readonly log: Logger,
  ) {}

  async listen(): Promise<void> {
    const client = await connect(this.config);
    client.on('notification', ({ payload }) => payload && this.events.deliver(payload));
    // A standby accepts the connection and refuses this, and each try would otherwise keep one open.
    await client.query(`listen ${CHANNEL}`).catch(async (error: unknown) => {
      await client.end();
      throw error;
    });
    if (this.closed) return client.end();
    client.once('end', () => {
      this.client = undefined;
      if (!this.closed) this.log.warn('Lost the connection for live events; reconnecting');
      this.reconnect();
    });
    this.client = client;
    this.events.deliverAll();
    void this.flush();
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.client?.end();
  }

  private reconnect(): void {
    if (this.closed) return;
    setTimeout(() => void this.listen().catch(() => this.reconnect()), RECONNECT_DELAY_MS).unref();
  }

  private async flush(): Promise<void> {
    if (this.flushing || !this.client || this.unsent.size === 0) return;
    const topics = [...this.unsent];
    this.unsent.clear();
    this.flushing = true;
    const sent = await this.client
      .query('select pg_notify($1, topic) from unnest($2::text[]) topic', [CHANNEL, topics])
      .catch(() => null);
    this.flushing = false;
    if (sent) return this.flush();
    for (const topic of topics) this.unsent.add(topic);
  }
}

async function checkServer(config: ClientConfig, place: string): Promise<void> {
  const client = await connect(config).catch((error: unknown) => {
    throw new OperatorError(
      `Cannot use the database at ${place}, named by DATABASE_URL: ${reasonOf(error)}.`,
    );
  });
  const { rows } = await client
    .query<{ version: number; encoding: string }>(
      `select current_setting('server_version_num')::int as version, current_setting('server_encoding') as encoding`,
    )
    .finally(() => client.end());
  if (rows.some(({ version, encoding }) => version < OLDEST_VERSION || encoding !== 'UTF8')) {
    throw new OperatorError(`The database at ${place} must be PostgreSQL 15 or later, with UTF8 encoding.`);
  }
}

/** Compiling a report's statement takes longer than running it. */
function withoutJit(client: Client, done: (error: Error | null) => void): void {
  client.query('set jit = off', done);
}

export async function openPostgresql(url: string, poolSize: number, log: Logger): Promise<Engine> {
  const config = {
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS, // Probes find a server that has vanished without closing its connections. Left to the system, they start after two hours.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  const { host, pathname } = new URL(url);
  await checkServer(config, host + pathname);
  const notifications = new Notifications(config, log);
  await notifications.listen();

  return {
    kind: 'postgresql',
    events: notifications.events,
    ormOptions: {
      // pg reads the address itself, which keeps options such as sslmode; the ORM only insists on a name.
      dbName: 'haazir',
      pool: { min: 0, max: poolSize, acquireTimeoutMillis: 15_000, afterCreate: withoutJit },
      driverOptions: { connection: config },
    },
    async exclusively(work) {
      const client = await connect(config);
      try {
        await client.query('select pg_advisory_lock($1)', [SCHEMA_LOCK]);
        return await work();
      } finally {
        await client.end();
      }
    },
    close: () => notifications.close(),
  };
}
