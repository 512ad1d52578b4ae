import { SHEET_LIMITS } from '@haazir/schema';
import { on } from 'node:events';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';

import { type Entry, fromBuffer, type ZipFile } from 'yauzl';
import { stopIfGone } from '../../scheduling/in-turns';
import { HasGone } from '../../scheduling/lane';
import { SheetError } from '../sheet';

/** One file of an archive, unpacked as it is read, off the event loop. */
export type Part = () => AsyncIterable<Buffer>;

const MOST_FILES = 2000;
const SLICE = 64 * 1024;

function refuseOver(size: number): void {
  if (size > SHEET_LIMITS.unpackedBytes)
    throw new SheetError(
      'tooLarge',
      'The workbook unpacks to more than 100 MB. Save just the one sheet, as CSV.',
    );
}

/** The XML files of a zip archive, by their names in lower case. What they really unpack to is counted first, since declared sizes may be lies. */
export async function openArchive(
  bytes: Buffer,

  hasGone?: HasGone,
): Promise<Map<string, Part>> {
  // Lazily, or after a refusal it would read on, and a fault that it then met would have no listener and end the process.
  const zip = await promisify<Buffer, object, ZipFile>(fromBuffer)(bytes, {
    validateEntrySizes: false,
    lazyEntries: true,
  });
  const open = promisify<Entry, Readable>(zip.openReadStream.bind(zip));
  if (zip.entryCount > MOST_FILES)
    throw new SheetError('tooLarge', 'The workbook has too many parts. Save just the one sheet, as CSV.');
  const parts = new Map<string, Part>();
  let [declared, size] = [0, 0];
  const entries = on(zip, 'entry', { close: ['end'] }) as AsyncIterable<[Entry]>;
  zip.readEntry();
  for await (const [entry] of entries) {
    refuseOver((declared += entry.uncompressedSize));
    zip.readEntry();
    if (!/\.(xml|rels)$/i.test(entry.fileName)) continue;
    parts.set(entry.fileName.toLowerCase(), async function* () {
      for await (const chunk of (await open(entry)) as AsyncIterable<Buffer>)
        for (let at = 0; at < chunk.length; at += SLICE) {
          stopIfGone(hasGone);
          yield chunk.subarray(at, at + SLICE);
        }
    });
  }
  for (const part of parts.values()) for await (const chunk of part()) refuseOver((size += chunk.length));
  return parts;
}
