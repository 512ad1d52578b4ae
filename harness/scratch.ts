import { existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MEMORY = '/dev/shm';

/** The tests' databases live for seconds, and are much quicker in memory, where there is room. */
function scratchRoot(): string {
  if (process.env.TMPDIR || !existsSync(MEMORY)) return tmpdir();
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize > 4e9 ? MEMORY : tmpdir();
}

/** What a test, a file or a run has made for itself. */
export interface Scratch {
  folder: () => string;
  atEnd: (cleanUp: () => unknown) => void;
  /** Takes it all away, latest first. */
  end: () => Promise<void>;
}

export function scratch(): Scratch {
  const cleanUps: (() => unknown)[] = [];
  return {
    folder() {
      const path = mkdtempSync(join(scratchRoot(), 'haazir-test-'));
      cleanUps.push(() => rmSync(path, { recursive: true, force: true }));
      return path;
    },
    atEnd: (cleanUp) => void cleanUps.push(cleanUp),
    async end() {
      for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
    },
  };
}
