import { strToU8, Zip, ZipDeflate } from 'fflate';
import { Readable } from 'node:stream';

type Pieces = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;
export type ZipEntry = readonly [name: string, pieces: Pieces];

export const ZIP_TYPE = 'application/zip';

/** Packed as it is read, so that no file is held whole. */
export function streamZip(entries: Iterable<ZipEntry> | AsyncIterable<ZipEntry>): Readable {
  async function* bytes() {
    const packed: Uint8Array[] = [];
    const zip = new Zip((error, chunk) => {
      if (error) throw error;
      packed.push(chunk);
    });
    for await (const [name, pieces] of entries) {
      const entry = new ZipDeflate(name, { level: 3 });
      zip.add(entry);
      for await (const piece of pieces) {
        entry.push(typeof piece === 'string' ? strToU8(piece) : piece);
        yield* packed.splice(0);
      }
      entry.push(new Uint8Array(), true);
    }
    zip.end();
    yield* packed.splice(0);
  }
  return Readable.from(bytes(), { objectMode: false });
}
