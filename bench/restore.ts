import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { program, query } from '../harness/database';
import { HAAZIR, memoryOf, runHaazir } from '../harness/programs';
import { type Result, takeTurns, timed, times } from './statistics';

const run = promisify(execFile);
const seconds = (milliseconds: number) => `${(milliseconds / 1000).toFixed(0)} s`;
const countMarks = async (url: string) =>
  (await query<{ count: number }>(url, 'select count(*)::int from mark'))[0]?.count ?? 0;

/** Restores with Haazir, and gives its resident memory four times a second. */
async function restore(file: string, settings: Record<string, string>): Promise<number[]> {
  const child = spawn(process.execPath, [...HAAZIR, 'restore', file], { env: settings, stdio: 'ignore' });
  const samples: number[] = [];
  const sampler = setInterval(() => samples.push(memoryOf(child)), 250);
  await once(child, 'exit').finally(() => clearInterval(sampler));
  assert.equal(child.exitCode, 0);
  return samples.filter(Number.isFinite);
}

/** Haazir's backup and restore beside PostgreSQL's own, each into a new database of the same server. */
export async function backupAndRestore(
  source: string,
  newDatabase: () => Promise<string>,
  folder: string,
  rounds: number,
): Promise<Result[]> {
  const [file, dump] = [join(folder, 'college.haazir'), join(folder, 'college.dump')];
  const marks = await countMarks(source);
  const backup = await timed(() => runHaazir(['backup', file], { DATABASE_URL: source, DATA_DIR: folder }));
  const pgDump = await timed(() => run(program('pg_dump'), ['--format=custom', '--file', dump, source]));

  let memory: number[] = [];
  async function into(load: (url: string) => Promise<unknown>): Promise<number> {
    const url = await newDatabase();
    const elapsed = await timed(() => load(url));
    assert.equal(await countMarks(url), marks);
    await query(source, `drop database ${new URL(url).pathname.slice(1)}`);
    return elapsed;
  }
  const { own, reference } = await takeTurns(
    rounds,
    {
      own: () => into(async (url) => (memory = await restore(file, { DATABASE_URL: url, DATA_DIR: folder }))),
      reference: () =>
        into((url) => run(program('pg_restore'), ['--single-transaction', '--dbname', url, dump])),
    },
    0,
  );

  const size = `${(marks / 1e6).toFixed(1)} million marks`;
  const peak = Math.max(...memory);
  return [
    {
      work: `Backup, ${size}`,
      goal: 'at most 3× pg_dump',
      measured: `${times(backup / pgDump)}: ${seconds(backup)} against ${seconds(pgDump)}`,
      met: backup <= 3 * pgDump,
    },
    {
      work: `Restore, ${size}`,
      goal: 'at most 2× pg_restore',
      measured: `${times(own / reference)}: ${seconds(own)} against ${seconds(reference)}`,
      met: own <= 2 * reference,
    },
    {
      work: `Memory of that restore`,
      goal: 'under 250 MB at any size',
      measured: `${peak.toFixed(0)} MB`,
      met: peak < 250,
    },
  ];
}
