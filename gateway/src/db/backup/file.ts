import { createReadStream, createWriteStream } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { pipeline as pipe, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { OperatorError, reasonOf } from '../../operator-error';
import { END, header, type Progress, readBatch, rowsIn } from './format';

const CHUNK_BYTES = 2 ** 18;

/** Splits at line feeds alone. `readline` also splits at characters that JSON leaves bare inside a string. */
export async function* linesOf(source: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = '';
  for await (const text of source) {
    const lines = text.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    yield* lines;
  }
  if (rest) yield rest;
}

/** The file gets its name only once it is whole and on the disk. Returns how many rows it holds. */
export async function writeBackupFile(
  path: string,
  lines: AsyncIterable<string>,
  onProgress?: Progress,
): Promise<number> {
  const unfinished = `${path}.unfinished`;
  let total: number | undefined;
  async function* counted() {
    let done = 0;
    let last = '';
    for await (last of lines) {
      if (total === undefined) total = rowsIn(header.parse(JSON.parse(last)));
      else if (last !== END) onProgress?.((done += readBatch(last)?.count ?? 0), total);
      yield `${last}\n`;
    }
    if (last !== END) throw new Error('the database stopped before its end');
  }
  try {
    await pipeline(
      counted,
      createGzip({ level: 3, chunkSize: CHUNK_BYTES }),
      createWriteStream(unfinished, { mode: 0o600 }),
    );
    const file = await open(unfinished, 'r+');
    await file.sync().finally(() => file.close());
    await rename(unfinished, path);
  } catch (error) {
    await rm(unfinished, { force: true }).catch(() => undefined);
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(`Cannot write the backup ${path}: ${reasonOf(error)}.`);
  }
  return total ?? 0;
}

export function unzipped(path: string): Readable {
  // A failure of either stream reaches the reader through the last one.
  return pipe(createReadStream(path), createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
}

export function readBackupFile(path: string): AsyncGenerator<string> {
  return linesOf(unzipped(path).setEncoding('utf8'));
}
