import fs from 'node:fs';
import { Duplex } from 'node:stream';
import { type Extension, PGlite } from '@electric-sql/pglite';
import { errorCodeOf, reasonOf } from '../operator-error';

const TERMINATE = 0x58;
/** How the fields of an error begin when the server cannot go on. */
const PANIC = 'SPANIC\0VPANIC\0';

/** Emscripten's number for an input/output error. */
const EIO = 29;
/** How Windows, and some file systems elsewhere, say that a directory cannot be synced. */
const NOT_FOR_DIRECTORIES: unknown[] = ['EPERM', 'EACCES', 'EISDIR', 'EINVAL', 'EBADF', 'ENOTSUP'];

interface FileLayer {
  NODEFS: { stream_ops: { fsync?: (file: { nfd: number }) => number } };
}

/** Answers as the system call would. An exception here would unwind PostgreSQL's own stack, and freeze it. */
function sync(descriptor: number, life: AbortController): number {
  try {
    fs.fsyncSync(descriptor);
  } catch (error) {
    if (NOT_FOR_DIRECTORIES.includes(errorCodeOf(error)) && fs.fstatSync(descriptor).isDirectory()) return 0;
    // After a failed fsync the system may have dropped the pages, so only recovery from the log can be trusted.
    life.abort(`could not sync a file to disk (${reasonOf(error)})`);
    return EIO;
  }
  return 0;
}

/**
 * Opens PGlite so that a commit, and a recovery, reaches the disk. It starts with fsync off, and its file layer has no
 * fsync at all, so one is put in through internals. That is why its version is pinned and this is tested.
 */
export function openDurable(directory: string, life: AbortController): Promise<PGlite> {
  const settings = ['fsync=on', 'wal_sync_method=fsync', 'min_wal_size=32MB', 'max_wal_size=64MB'];
  const startParams = [
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
    ...settings.flatMap((setting) => ['-c', setting]),
  ];
  const addFsync = (module: unknown) => {
    (module as FileLayer).NODEFS.stream_ops.fsync = ({ nfd }) => sync(nfd, life);
  };
  const durability: Extension = {
    name: 'durability',
    setup: (_pglite, options: { preRun?: unknown[] }) =>
      Promise.resolve({ emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), addFsync] } }),
  };
  return PGlite.create(directory, { startParams, extensions: { durability } });
}

/** A stand-in for a socket, through which the stock pg driver talks to PGlite with no port open. */
export function socketTo(pglite: PGlite, life: AbortController): Duplex {
  const run = async (message: Buffer) => {
    // Once it has panicked, as on a full disk, PGlite spins for ever on the next statement.
    if (life.signal.aborted) throw new Error('Connection terminated: the embedded database has stopped');
    await pglite.execProtocolRawStream(message, {
      onRawData(data) {
        const bytes = Buffer.from(data);
        const panic = bytes.indexOf(PANIC);
        if (panic >= 0) life.abort(/\0M([^\0]*)/.exec(bytes.toString('utf8', panic))?.[1]);
        socket.push(bytes);
      },
    });
  };
  const socket: Duplex = new Duplex({
    read: () => undefined,
    writev(chunks, done) {
      const message = Buffer.concat(chunks.map(({ chunk }) => chunk as Buffer));
      if (message[0] === TERMINATE) {
        socket.push(null);
        done();
        return;
      }

      // PGlite answers synchronously: without this turn, a queue of queries would starve the event loop.
      setImmediate(() => {
        pglite.runExclusive(() => run(message)).then(() => done(), done);
      });
    },
  });
  const ignore = () => socket;
  const connect = () => {
    process.nextTick(() => socket.emit('connect'));
    return socket;
  };
  return Object.assign(socket, {
    connect,
    setNoDelay: ignore,
    setKeepAlive: ignore,
    ref: ignore,
    unref: ignore,
  });
}
