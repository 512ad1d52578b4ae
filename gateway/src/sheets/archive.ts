import { SHEET_LIMITS } from '@haazir/schema';
import { on } from 'node:events';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';

import { type Entry, fromBuffer, type ZipFile } from 'yauzl';
import { stopIfGone } from '../scheduling/in-turns';
import { HasGone } from '../scheduling/lane';
import { SheetError } from './sheet';

/** One file of an archive, unpacked as it is read, off the event loop. */
export type Part = () => AsyncIterable<Buffer>;

function refuseOver(size: number): void {
  if (size > SHEET_LIMITS.unpackedBytes)
    throw new SheetError(
      'tooLarge',
      'The workbook unpacks to more than 100 MB. Save just the one sheet, as CSV.',
    );
}

/** The files of a zip archive whose names match. What they really unpack to is counted first, since declared sizes may be lies. */
export async function openArchive(
  bytes: Buffer,
  wanted: RegExp,
  hasGone?: HasGone,
): Promise<Map<string, Part>> {
  const zip = await promisify<Buffer, object, ZipFile>(fromBuffer)(bytes, { validateEntrySizes: false });
  const open = promisify<Entry, Readable>(zip.openReadStream.bind(zip));
  const parts = new Map<string, Part>();
  let [declared, size] = [0, 0];
  for await (const [entry] of on(zip, 'entry', { close: ['end'] }) as AsyncIterable<[Entry]>) {
    refuseOver((declared += entry.uncompressedSize));
    if (!wanted.test(entry.fileName)) continue;
    parts.set(entry.fileName, async function* () {
      for await (const chunk of await open(entry)) {
        stopIfGone(hasGone);
        yield chunk as Buffer;
      }
    });
  }
  for (const part of parts.values()) for await (const chunk of part()) refuseOver((size += chunk.length));
  return parts;
}
