import { pipeline } from 'node:stream/promises';

import { CsvError, parse } from 'csv-parse';
import { stopIfGone } from '../scheduling/in-turns';
import { HasGone } from '../scheduling/lane';
import { nextTurn } from '../scheduling/next-turn';
import { addRow, HEADER_WITHIN, type SheetRow, unreadable } from './sheet';

const DELIMITERS = [',', ';', '\t', '|'];

function encodingOf(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no mark, UTF-16 shows itself by the zero beside every Latin letter.
  const start = [...bytes.subarray(0, 400)];
  const zerosAt = (parity: number) =>
    start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  if (zerosAt(1) > start.length / 5) return 'utf-16le';
  return zerosAt(0) > start.length / 5 ? 'utf-16be' : 'utf-8';
}

function decode(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (encoding !== 'utf-8' || bytes[0] === 0xef)
      throw unreadable('The file is damaged: some of its text cannot be read. Save it again.');
    // As a stream, because some Node versions otherwise read this as Latin-1, and lose the curly apostrophe.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

const SLICE = 16 * 1024;

async function split(
  text: string,
  delimiter: string,
  hasGone?: HasGone,
  records = Infinity,
): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  let [line, read] = [1, 0];
  const parser = parse({
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    on_record(cells: string[], { lines }) {
      stopIfGone(hasGone);
      if (read++ < records) addRow(rows, line, cells);
      line = lines + 1;
      return null;
    },
  });
  async function* slices() {
    const bytes = Buffer.from(text);
    for (let at = 0; at < bytes.length && read < records; at += SLICE) {
      yield bytes.subarray(at, at + SLICE);
      await nextTurn();
    }
  }
  try {
    await pipeline(slices, parser.resume());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (records === Infinity)
      throw unreadable(
        `A quotation mark on line ${line} is never closed. Mend it, or save the file again from your spreadsheet.`,
      );
  }
  return rows;
}

/** Reads CSV and its kin, with whichever delimiter gives the best `score`, and then the most cells. */
export async function readDelimitedText(
  bytes: Buffer,
  score: (rows: SheetRow[]) => number,
  hasGone?: HasGone,
): Promise<SheetRow[]> {
  const text = decode(bytes)
    .replace(/\r\n?/g, '\n')
    .replace(/^"?sep=."?\n/i, '\n');
  if (text.includes('\0'))
    throw unreadable('This is not a spreadsheet or a text file. Choose a CSV, TSV or xlsx file.');
  if (/^\s*<(\?xml|!doctype|html|table|meta|head)/i.test(text)) {
    throw unreadable(
      'This is a web page or XML, not a real workbook. Open it in your spreadsheet, and save it as xlsx or CSV.',
    );
  }
  const trials = [];
  for (const delimiter of DELIMITERS) {
    const rows = await split(text.slice(0, 200_000), delimiter, hasGone, 2 * HEADER_WITHIN);
    trials.push({ delimiter, score: score(rows), cells: rows.flatMap(({ cells }) => cells).length });
  }
  const [best] = trials.sort((one, other) => other.score - one.score || other.cells - one.cells);
  return split(text, best?.delimiter ?? ',', hasGone);
}
