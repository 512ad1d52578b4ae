import { type Reading, type SheetRow, type Tab, unreadable } from './sheet';
import { decode } from './text/decode';
import { readDelimited } from './text/delimited';
import { readWorkbook } from './workbook/workbook';

/** The tabs of a file that have anything in them. Its kind is told by its content. `score` says how much some rows look like the table. */
export async function readTabs(
  { file, encoding: chosen }: { file: Buffer; encoding?: string },
  score: (rows: SheetRow[]) => number,
  reading: Reading,
): Promise<{ tabs: Tab[]; encoding: string | null }> {
  const magic = file.subarray(0, 4).toString('hex');
  if (magic === 'd0cf11e0')
    throw unreadable(
      'This is an old binary .xls file, or a workbook with a password. Save it as xlsx or CSV, with no password.',
    );
  if (magic === '25504446')
    throw unreadable('This is a PDF. Choose the spreadsheet that it was made from, or paste its rows.');

  const decoded = magic.startsWith('504b0') ? null : await decode(file, chosen, reading);
  const all = decoded
    ? [
        {
          name: '',
          hidden: false,
          hiddenColumns: new Set<number>(),
          rows: await readDelimited(decoded.text, score, reading),
        },
      ]
    : await readWorkbook(file, reading);
  const tabs = all.filter(({ rows }) => rows.length > 0);
  if (tabs.length === 0) throw unreadable('The file is empty.');
  return { tabs, encoding: decoded?.encoding ?? null };
}
