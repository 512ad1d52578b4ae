import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { dump } from '../db/backup/dump';
import { writeBackupFile } from '../db/backup/file';
import type { Services } from '../domain/core/context';

const KEPT = { nightly: 7, 'before-upgrade': 3 };

type Kind = keyof typeof KEPT;

/** The names of one kind's backups, oldest first. */
export async function listBackups(dataDir: string, kind: Kind): Promise<string[]> {
  const names = await readdir(join(dataDir, 'backups')).catch(() => []);
  return names.filter((name) => name.startsWith(`${kind}-`) && name.endsWith('.haazir')).sort();
}

/** Backs up into DATA_DIR/backups, and keeps the last few of the kind. Stamps must sort by time. */
export async function keepBackup(
  { database, clock }: Services,
  dataDir: string,
  kind: Kind,
  stamp: string,
): Promise<string> {
  const directory = join(dataDir, 'backups');
  await mkdir(directory, { recursive: true, mode: 0o700 });
  const path = join(directory, `${kind}-${stamp}.haazir`);
  await writeBackupFile(path, dump(database, clock.now()));
  for (const old of (await listBackups(dataDir, kind)).slice(0, -KEPT[kind])) await rm(join(directory, old));
  return path;
}
