// After a failover, connections may stay open and say nothing. The server cannot time those out, so the client does.

import { SECOND } from '@haazir/schema';
import { Client, type ClientConfig } from 'pg';
import { nextTurn } from '../../scheduling/next-turn';
import { NO_DEADLINE } from '../sql';

const STATEMENT_SECONDS = 20;
/** A server that is there cancels a slow statement first, and keeps the connection. */
const SILENCE_MS = (STATEMENT_SECONDS + 2) * SECOND;
const GOODBYE_MS = 2 * SECOND;

export const CONNECTING: ClientConfig = {
  connectionTimeoutMillis: 5 * SECOND,
  keepAlive: true,
  keepAliveInitialDelayMillis: 10 * SECOND,
};

/** What the code relies on, whatever the server, the database or the role has been set to. */
const SESSION_SETTINGS = {
  // How values are written and read.
  client_encoding: 'UTF8',
  DateStyle: 'ISO, MDY',
  IntervalStyle: 'postgres',
  TimeZone: 'UTC',
  extra_float_digits: '1',
  bytea_output: 'hex',
  standard_conforming_strings: 'on',
  array_nulls: 'on',
  transform_null_equals: 'off',
  // Each statement after a lock must see what was committed while it waited.
  default_transaction_isolation: 'read committed',
  statement_timeout: `${STATEMENT_SECONDS}s`,
  lock_timeout: '0',
  transaction_timeout: '0',
  idle_session_timeout: '0',
  // The locks of a gateway that has vanished are let go.
  idle_in_transaction_session_timeout: `${STATEMENT_SECONDS}s`,
  tcp_keepalives_idle: '10',
  tcp_keepalives_interval: '5',
  tcp_keepalives_count: '3',
  // Compiling a report's statement takes longer than running it.
  jit: 'off',
};

// A setting that this version lacks is skipped. A commit waits for the disk, and for standbys too if it did already.
const APPLY_SETTINGS = `
  select set_config(key, value, false) from json_each_text($1) where current_setting(key, true) is not null
  union all select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`;

/** Calls back late enough for an answer to be read that arrived while this process was busy. Returns the way to cancel. */
export function afterSilence(ms: number, onSilence: () => void): () => void {
  let timer = setTimeout(() => (timer = setTimeout(onSilence, 100)), ms);
  return () => clearTimeout(timer);
}

/** Node would read megabytes of a large result at a time, and pg parse them all before anything else could run. */
function readInTurns({ connection: { stream } }: Client): void {
  stream.on('data', ({ length }: Buffer) => {
    if (length < 60_000) return;
    stream.pause();
    void nextTurn().then(() => stream.resume());
  });
}

/** Every connection of this process to one server. */
export class Connections {
  private readonly open = new Set<Client>();

  constructor(
    readonly config: ClientConfig,
    private readonly onSilence: () => void,
  ) {}

  async connect(): Promise<Client> {
    const client = new Client(this.config);
    // An unheard 'error' would end the process. Users of the client see the failure in a query or in 'end'.
    client.on('error', () => undefined);
    await client.connect();
    await this.adopt(client);
    return client;
  }

  /** Gives a new connection its deadlines and its settings. */
  async adopt(client: Client): Promise<void> {
    this.open.add(client);
    client.once('end', () => this.open.delete(client));
    this.watch(client);
    readInTurns(client);
    await client.query(APPLY_SETTINGS, [JSON.stringify(SESSION_SETTINGS)]).catch(async (error: unknown) => {
      await client.end();
      throw error;
    });
  }

  /** When one is silent the rest nearly always are, and each would cost another caller the whole wait. */
  dropAll(): void {
    this.onSilence();
    const silence = Object.assign(new Error('The database did not answer in time'), { code: 'ETIMEDOUT' });
    for (const client of this.open) client.connection.stream.destroy(silence);
  }

  /** Starts a deadline with each statement, which the server's next "ready" ends. */
  private watch(client: Client): void {
    const end = client.end.bind(client);
    let cancel: (() => void) | undefined;
    let patient = false;
    const expectAnswer = () => {
      if (!patient && this.open.has(client)) cancel ??= afterSilence(SILENCE_MS, () => this.dropAll());
    };
    client.once('end', () => cancel?.());
    client.connection.on('readyForQuery', ({ status }: { status: string }) => {
      cancel?.();
      cancel = undefined;
      patient &&= status !== 'I';
      // pg has heard this first, and has sent the next statement if one was queued.
      if (Reflect.get(client, 'readyForQuery') === false) expectAnswer();
    });
    Object.assign(client, {
      query(statement: string | { text: string }, ...rest: unknown[]) {
        expectAnswer();
        patient ||= (typeof statement === 'string' ? statement : statement.text) === NO_DEADLINE;
        // Looked up each time, so that whatever instruments pg sees every statement.
        const query = Reflect.get(Client.prototype, 'query') as (...args: unknown[]) => unknown;
        return query.call(client, statement, ...rest);
      },
      end(...args: Parameters<typeof end>) {
        setTimeout(() => client.connection.stream.destroy(), GOODBYE_MS).unref();
        return end(...args);
      },
    });
  }
}
