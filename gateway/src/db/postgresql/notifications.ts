import { SECOND } from '@haazir/schema';
import type { Client } from 'pg';
import type { Logger } from 'pino';
import { EventBus } from '../event-bus';
import { afterSilence, type Connections } from './connections';

const CHANNEL = 'haazir';
const RECONNECT_DELAY_MS = 500;
const HEARTBEAT_MS = 5 * SECOND;
const PATIENCE_MS = 10 * SECOND;

/**
 * LISTEN and NOTIFY on a connection of their own, which comes back by itself after a drop. It is never silent for long,
 * so it also tells when the server has gone, for the sake of statements that have no deadline.
 */
export class Notifications {
  readonly events = new EventBus((topic) => {
    this.unsent.add(topic);
    queueMicrotask(() => void this.flush());
  });

  private readonly unsent = new Set<string>();
  private client: Client | undefined;
  private flushing = false;
  private closed = false;

  constructor(
    private readonly connections: Connections,
    private readonly log: Logger,
  ) {}

  async listen(): Promise<void> {
    const client = await this.connections.connect();
    client.on('notification', ({ payload }) => payload && this.events.deliver(payload));
    // A standby accepts the connection and refuses this, and each try would otherwise keep one open.
    await client.query(`listen ${CHANNEL}`).catch(async (error: unknown) => {
      await client.end();
      throw error;
    });
    if (this.closed) return client.end();
    const heartbeat = setInterval(() => void this.flush(true), HEARTBEAT_MS).unref();
    client.once('end', () => {
      clearInterval(heartbeat);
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

  /** A heartbeat is a flush that may have nothing to send. */
  private async flush(evenIfEmpty = false): Promise<void> {
    if (this.flushing || !this.client || (this.unsent.size === 0 && !evenIfEmpty)) return;
    const topics = [...this.unsent];
    this.unsent.clear();
    this.flushing = true;
    const answered = afterSilence(PATIENCE_MS, () => this.connections.dropAll());
    const sent = await this.client
      .query('select pg_notify($1, topic) from unnest($2::text[]) topic', [CHANNEL, topics])
      .catch(() => null);
    answered();
    this.flushing = false;
    if (sent) return this.flush();
    for (const topic of topics) this.unsent.add(topic);
  }
}
