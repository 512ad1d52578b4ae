import fs from 'node:fs';
import { Duplex } from 'node:stream';
import { PGlite } from '@electric-sql/pglite';

const TERMINATE = 0x58;
/** How the fields of an error begin when the server cannot go on. */
const PANIC = 'SPANIC\0VPANIC\0';

interface NodeWithOperations {
  stream_ops: { fsync?: (file: { nfd?: number }) => number };
}

/**
 * Opens PGlite so that a commit reaches the disk. It starts with fsync off, and its file layer has no
 * fsync at all, so one is put in through internals. That is why its version is pinned and this is tested.
 */
export async function openDurable(directory: string): Promise<PGlite> {
  const startParams = [
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
    ...['-c', 'fsync=on', '-c', 'wal_sync_method=fsync'],
  ];
  const pglite = await PGlite.create(directory, { startParams });
  const { rows } = await pglite.query<{ data_directory: string }>('show data_directory');
  const files = pglite.Module.FS as { lookupPath(path: string): { node: NodeWithOperations } };
  files.lookupPath(`${rows[0]?.data_directory}/PG_VERSION`).node.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
  return pglite;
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
