import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Logger } from 'pino';
import { linesOf } from '../db/backup/file';
import type { Services } from '../domain/core/context';
import type { Unchecked } from '../domain/core/input';
import { OperatorError, reasonOf } from '../operator-error';
import { runTask, type TaskName } from './tasks';

// A command sends one line, the task and its input. The server answers with lines that each begin with a mark.
const OUTPUT = '>';
const FAILED = '!';
const DONE = '.';
const STALL_MS = 30_000;
const NAME = 'control.sock';

/** A socket's path may have only about 100 bytes, so it is named from inside its folder. `use` must be synchronous. */
function atSocket<Result>(dataDir: string, use: (path: string) => Result): Result {
  if (process.platform === 'win32')
    return use(`\\\\.\\pipe\\haazir-${createHash('sha256').update(dataDir).digest('hex')}`);
  const path = join(dataDir, NAME);
  if (Buffer.byteLength(path) < 100) return use(path);
  const previous = process.cwd();
  process.chdir(dataDir);
  try {
    return use(NAME);
  } finally {
    process.chdir(previous);
  }
}

async function answer(socket: Socket, services: Services, dataDir: string): Promise<void> {
  // A stalled command must not keep the embedded database's one connection.
  socket.setTimeout(STALL_MS, () => socket.destroy());
  const request = await text(socket.iterator({ destroyOnReturn: false }));
  await pipeline(async function* () {
    try {
      const { task, input } = JSON.parse(request) as { task: TaskName; input: Unchecked };
      for await (const line of runTask(task, { services, dataDir, input })) yield `${OUTPUT}${line}\n`;
      yield `${DONE}\n`;
    } catch (error) {
      yield `${FAILED}${reasonOf(error)}.\n`;
    }
  }, socket);
}

/** Lets this user's commands, and nobody else's, reach the embedded database. Returns the way to close it. */
export async function openControlSocket(
  dataDir: string,
  services: Services,
  log: Logger,
): Promise<() => Promise<void>> {
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    answer(socket, services, dataDir).catch((err: unknown) => log.warn({ err }, 'a command was cut short'));
  });
  // This process holds the directory's lock, so a socket found here is a dead server's.
  rmSync(join(dataDir, NAME), { force: true });
  const mask = process.umask(0o177);
  atSocket(dataDir, (path) => server.listen(path));
  process.umask(mask);
  await once(server, 'listening').catch((error: unknown) => {
    throw new OperatorError(`Cannot open the control socket in ${dataDir}: ${reasonOf(error)}.`);
  });
  return async () => void (await once(server.close(), 'close'));
}

export async function* askRunningServer(
  dataDir: string,
  task: TaskName,
  input: unknown,
): AsyncGenerator<string> {
  const socket = atSocket(dataDir, (path) => connect(path)).setEncoding('utf8');
  await once(socket, 'connect').catch((error: unknown) => {
    throw new OperatorError(
      `Another Haazir is using ${dataDir} but does not answer yet: ${reasonOf(error)}.`,
    );
  });
  socket.end(JSON.stringify({ task, input }));
  for await (const line of linesOf(socket)) {
    if (line === DONE) return;
    if (line.startsWith(FAILED)) throw new OperatorError(line.slice(1));
    yield line.slice(1);
  }
  throw new OperatorError('The running Haazir stopped before it had finished.');
}
