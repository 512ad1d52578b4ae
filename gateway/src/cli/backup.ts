import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Config } from '../config';
import { writeBackupFile } from '../db/backup/file';
import { type Progress, rowsIn } from '../db/backup/format';
import { restore, verifyBackup } from '../db/backup/restore';
import { openDatabase } from '../db/database';
import { createLog } from '../log';
import { sayDatabaseUsed, taskLines } from './task';

/** A bar that redraws on a terminal, and a line for each tenth elsewhere. */
function progressBar(label: string): Progress {
  let shownTenth = -1;
  return (done, total) => {
    const share = done / total;
    const figures = `${Math.floor(share * 100)}% (${done} of ${total} rows)`;
    if (process.stderr.isTTY) {
      process.stderr.write(
        `\r${label} [${'#'.repeat(share * 30).padEnd(30)}] ${figures}${done === total ? '\n' : ''}`,
      );
    } else if (Math.floor(share * 10) > shownTenth) {
      shownTenth = Math.floor(share * 10);
      console.error(`${label} ${figures}`);
    }
  };
}

export async function backUp(config: Config, file: string): Promise<void> {
  const rows = await writeBackupFile(resolve(file), taskLines(config, 'dump'), progressBar('Backing up'));
  console.log(`Backed up ${rows} rows to ${resolve(file)}`);
  sayDatabaseUsed(config);
}

export async function restoreFrom(config: Config, file: string): Promise<void> {
  // Every batch is garbage at once, and with memory to spare V8 would let several times the live heap pile up.
  setFlagsFromString('--heap-growing-percent=30');
  const about = await verifyBackup(file);
  const database = await openDatabase(config, createLog('silent'));
  const loaded = await restore(database, file, about, progressBar('Restoring')).finally(() =>
    database.close(),
  );
  console.log(`Restored ${rowsIn(loaded)} rows from the backup of ${about.createdAt}`);
  const foreign = Object.keys(about.tables).filter((table) => !(table in loaded.tables));
  if (foreign.length > 0)
    console.log(`Left out, because they are not Haazir's tables: ${foreign.join(', ')}`);
  sayDatabaseUsed(config);
}
