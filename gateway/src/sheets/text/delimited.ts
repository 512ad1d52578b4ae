import { SHEET_LIMITS } from '@haazir/schema';
import { CsvError, parse } from 'csv-parse';
import { pipeline } from 'node:stream/promises';
import { stopIfGone } from '../../scheduling/in-turns';
import { nextTurn } from '../../scheduling/next-turn';
import { addRow, HEADER_WITHIN, type Reading, type SheetRow, tooManyRows, unreadable } from '../sheet';

const DELIMITERS = [',', ';', '\t', '|'];
const SLICE = 16 * 1024;
const LONGEST_LINE = 256 * 1024;

/** Whole lines, a few at a time, whatever ends them. */
function* slicesOf(text: string): Generator<string> {
  const ending = /\r\n?|\n/g;
  for (let at = 0; at < text.length;) {
    ending.lastIndex = at + SLICE;
    const end = ending.test(text) ? ending.lastIndex : text.length;
    if (end - at > LONGEST_LINE)
      throw unreadable(
        'The file has a line far longer than any row. Save it again from your spreadsheet, as CSV.',
      );
    yield text.slice(at, end).replace(/\r\n?/g, '\n');
    at = end;
  }
}

/** Empties rows of bare delimiters, on each of which the parser would spend an error, and drops spaces after a closing quote. */
function tidierFor(delimiter: string): (lines: string) => string {
  const bare = new RegExp(`^[${delimiter}" \\t\\u00A0\\u2000-\\u200B\\u3000\\uFEFF]+$`, 'gm');
  const spaced = new RegExp(`" {1,50}(?=[${delimiter}\\n]|$)`, 'g');
  return (lines) =>
    lines.replace(bare, (line) => (line.replaceAll('""', '').includes('"') ? line : '')).replace(spaced, '"');
}

async function split(
  text: string,
  delimiter: string,
  reading: Reading,
  most = Infinity,
): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  let [ended, blanks, records] = [0, 0, 0];
  const nextLine = (blanksSoFar: number) => ended + 1 + blanksSoFar - blanks;
  const parser = parse({
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    ltrim: true,
    on_record(cells: string[], { lines, empty_lines: blanksSoFar }) {
      if (++records > 2 * SHEET_LIMITS.rows) throw tooManyRows();
      if (rows.length < most) addRow(rows, nextLine(blanksSoFar), cells, reading);
      [ended, blanks] = [lines, blanksSoFar];
      return null;
    },
  });
  async function* slices() {
    const tidy = tidierFor(delimiter);
    for (const slice of slicesOf(text)) {
      if (rows.length >= most) return;
      yield tidy(slice);
      await nextTurn();
      stopIfGone(reading.hasGone);
    }
  }
  try {
    await pipeline(slices, parser.resume());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (most === Infinity)
      throw unreadable(
        `A quotation mark on line ${nextLine(parser.info.empty_lines)} is never closed. Mend it, or save the file again from your spreadsheet.`,
      );
  }
  return rows;
}

/** Reads CSV and its kin, with whichever delimiter gives the best `score`, and then the most cells. */
export async function readDelimited(
  whole: string,
  score: (rows: SheetRow[]) => number,
  reading: Reading,
): Promise<SheetRow[]> {
  const text = whole.replace(/^"?sep=."?(?=[\r\n])/i, '');
  if (text.includes('\0'))
    throw unreadable('This is not a spreadsheet or a text file. Choose a CSV, TSV or xlsx file.');
  const start = Math.max(0, text.search(/[^\s,;|]/));
  if (/^<(\?xml|!doctype|html|table|meta|head)/i.test(text.slice(start, start + 20)))
    throw unreadable(
      'This is a web page or XML, not a real workbook. Open it in your spreadsheet, and save it as xlsx or CSV.',
    );

  const trials = [];
  for (const delimiter of DELIMITERS) {
    const rows = await split(
      text.slice(Math.max(0, start - 1000), start + 100_000),
      delimiter,
      { ...reading, warn: () => undefined },
      2 * HEADER_WITHIN,
    );
    trials.push({ delimiter, score: score(rows), cells: rows.flatMap(({ cells }) => cells).length });
  }
  const [best] = trials.sort((one, other) => other.score - one.score || other.cells - one.cells);
  return split(text, best?.delimiter ?? ',', reading);
}
