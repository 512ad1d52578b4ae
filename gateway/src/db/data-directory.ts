import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
// Pinned: 1.6 crashes Node 20.
import { tryLock } from 'fs-native-extensions';
import { DirectoryInUse, OperatorError, reasonOf } from '../operator-error';

/**
 * Two processes on one embedded database silently lose rows. The lock is the operating system's,
 * so it ends with its process, however that ends, and is never stale. Returns the way to release it.
 */
export function lockDataDirectory(directory: string): () => void {
  let descriptor: number;
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    descriptor = openSync(join(directory, 'lock'), 'a+', 0o600);
  } catch (error) {
    throw new OperatorError(`Cannot write to DATA_DIR ${directory}: ${reasonOf(error)}.`);
  }
  if (tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new DirectoryInUse(
    `Another Haazir is already using ${directory}: stop it, or set a different DATA_DIR.`,
  );
}
