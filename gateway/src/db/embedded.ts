import { existsSync, writeFileSync } from 'node:fs';
import { open, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { OperatorError, reasonOf } from '../operator-error';
import { lockDataDirectory } from './data-directory';
import type { Engine } from './engine';
import { EventBus } from './event-bus';
import { openDurable, socketTo } from './pglite-bridge';

/** Made beside its place and then moved in, so that a first start that is cut short leaves no half. */
async function createCluster(directory: string): Promise<void> {
  const unfinished = `${directory}.unfinished`;
  await rm(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  for (const entry of await readdir(unfinished, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = await open(join(entry.parentPath, entry.name), 'r+');
    await file.sync().finally(() => file.close());
  }
  await rename(unfinished, directory);
}

/** PGlite would fail too, but without saying why. */
async function checkWritable(dataDir: string): Promise<void> {
  const probe = join(dataDir, 'write-test');
  try {
    writeFileSync(probe, Buffer.alloc(2 ** 20));
  } finally {
    await rm(probe, { force: true }).catch(() => undefined);
  }
}

export async function openEmbedded(dataDir: string): Promise<Engine> {
  const unlock = lockDataDirectory(dataDir);
  const directory = join(dataDir, 'database');
  const life = new AbortController();
  let pglite: PGlite;
  try {
    await checkWritable(dataDir);
    if (!existsSync(directory)) await createCluster(directory);
    pglite = await openDurable(directory, life);
    life.signal.throwIfAborted();
  } catch (error) {
    unlock();
    throw new OperatorError(
      `Cannot open the embedded database in ${directory}: ${reasonOf(life.signal.reason ?? error)}.`,
    );
  }

  return {
    kind: 'embedded',
    stopped: life.signal,
    events: new EventBus(),
    ormOptions: {
      dbName: 'postgres',
      user: 'postgres',
      pool: { min: 1, max: 1 },
      driverOptions: { connection: { stream: () => socketTo(pglite, life), ssl: false } },
    },
    // The directory's lock already keeps every other process out.
    exclusively: (work) => work(),
    async close() {
      if (!life.signal.aborted) await pglite.close();
      unlock();
    },
  };
}
