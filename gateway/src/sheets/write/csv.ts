import { stringify } from 'csv-stringify/sync';
import { Readable } from 'node:stream';
import { inHelpings } from './helpings';
import type { Cell, Sheet } from './download';

export const CSV_TYPE = 'text/csv; charset=utf-8';

/** A spreadsheet would run text that begins like a formula, so such text gets a leading apostrophe. */
function defused(text: string): string {
  return /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
}

/** Left to itself, the library quotes a line break only when it is a whole CRLF. */
function cell(text: string) {
  return /[\r\n]/.test(text) ? { value: defused(text), quoted: true } : defused(text);
}

export function toCsv(rows: Cell[][], bom = true): string {
  return stringify(rows, { bom, record_delimiter: 'windows', cast: { string: cell } });
}

export function streamCsv({
  columns,
  batches,
}: Pick<Sheet, 'batches'> & { columns: { heading: string }[] }): Readable {
  async function* parts() {
    yield toCsv([columns.map(({ heading }) => heading)]);
    for await (const rows of inHelpings(batches)) yield toCsv(rows, false);
  }
  return Readable.from(parts(), { objectMode: false });
}
