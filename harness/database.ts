import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Client } from 'pg';

/** A PostgreSQL server of one's own, on loopback, with the stock settings. */
interface DatabaseServer {
  url: string;
  start(): Promise<void>;
  /** SIGINT is a fast shutdown, and SIGQUIT a crash. */
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export function program(name: string): string {
  const debian = '/usr/lib/postgresql';
  const newest =
    existsSync(debian) && readdirSync(debian).sort((one, other) => Number(other) - Number(one))[0];
  return newest ? join(debian, newest, 'bin', name) : name;
}

/** PostgreSQL refuses to run as root. */
export function owner(): { uid?: number; gid?: number } {
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'postgres']));
  return process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
}

export async function query<Row extends object = object>(
  url: string,
  text: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new Client(url);
  await client.connect();
  return (await client.query<Row>(text, values).finally(() => client.end())).rows;
}

/** `folder` must be one that other users may enter. */
export async function startDatabaseServer(folder: string, port: number): Promise<DatabaseServer> {
  const { uid, gid } = owner();
  const options = { uid, gid, cwd: folder, stdio: 'ignore' } as const;
  const data = join(folder, 'postgresql');
  mkdirSync(data);
  if (uid !== undefined && gid !== undefined) chownSync(data, uid, gid);
  execFileSync(
    program('initdb'),
    ['-D', data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync'],
    options,
  );

  const server: DatabaseServer = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    stop: () => Promise.resolve(),
    async start() {
      const child = spawn(
        program('postgres'),
        ['-D', data, '-h', '127.0.0.1', '-p', String(port), '-k', ''],
        options,
      );
      const exited = once(child, 'exit');
      server.stop = async (signal = 'SIGINT') => {
        child.kill(signal);
        await exited;
      };
      while (!(await query(server.url, 'select').catch(() => false))) {
        if (child.exitCode !== null) throw new Error('PostgreSQL did not start');
        await setTimeout(50);
      }
    },
  };
  await server.start();
  return server;
}

export async function createDatabase({ url }: DatabaseServer, name: string): Promise<string> {
  await query(url, `create database ${name}`);
  return url.replace(/\w+$/, name);
}
