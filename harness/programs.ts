import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';

export const HAAZIR = ['bin/haazir.js'];

type Settings = Record<string, string>;

export interface Server {
  url: string;
  /** Resident memory now, in megabytes. It needs Linux. */
  memory(): number;
  stop(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Resident megabytes, or NaN once it has ended. It needs Linux. */
export function memoryOf({ pid }: ChildProcess): number {
  return (Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
}

export async function runHaazir(args: string[], settings: Settings): Promise<void> {
  await promisify(execFile)(process.execPath, [...HAAZIR, ...args], { env: settings });
}

/** Starts a Node server with these settings alone. It logs to a file in `folder`, as it would in production. */
export async function startServer(args: string[], settings: Settings, folder: string): Promise<Server> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const log = openSync(join(folder, `${port}.log`), 'w');
  const child = spawn(process.execPath, args, {
    env: { ...settings, PORT: String(port) },
    stdio: ['ignore', log, 'inherit'],
  });
  const exited = once(child, 'exit');
  while (!(await fetch(`${url}/readyz`).catch(() => false))) {
    if (child.exitCode !== null) throw new Error(`${args.join(' ')} did not start`);
    await setTimeout(100);
  }

  return {
    url,
    memory: () => memoryOf(child),
    async stop() {
      child.kill();
      await exited;
    },
  };
}
