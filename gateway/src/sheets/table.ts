import { optional, queryFlag, SHEET_LIMITS } from '@haazir/schema';
import * as z from 'zod';
import { mapInTurns } from '../scheduling/in-turns';
import { HasGone } from '../scheduling/lane';
import { readDelimitedText } from './delimited-text';
import { HEADER_WITHIN, SheetError, type SheetRow, tooManyRows, unreadable } from './sheet';
import { readWorkbook } from './workbook';

export type Columns<Field extends string> = Partial<Record<Field, number>>;

/** One kind of sheet, such as people or classes. */
export interface Layout<Field extends string> {
  /** For each field, the headings that mean it, best first, as `headingKey` spells them. */
  headings: Record<Field, RegExp[]>;
  /** The fields that say who or what a row is about. */
  keys: Field[];
  /** Corrects the headings' choice by what the cells hold. With no header it starts from nothing. */
  reconsider?: (columns: Columns<Field>, rows: SheetRow[]) => Columns<Field>;
  /** Said when no key column is found. */
  expected: string;
}

export interface Table<Field extends string> {
  headings: string[];
  columns: Columns<Field>;
  rows: { line: number; values: Partial<Record<Field, string>> }[];
}

export const sheetOptions = z.object({
  dryRun: optional(queryFlag('dryRun')),
  columns: optional(
    z.string().regex(/^\w+:\d{1,3}(,\w+:\d{1,3})*$/, 'columns must look like name:0,email:2'),
  ),
});

export const sheetInput = sheetOptions.extend({
  file: z.custom<Buffer>((file) => Buffer.isBuffer(file) && file.length > 0, 'The file is empty.'),
});

const FOOTER =
  /^\W*((grand |sub ?)?total|signature|sign\.|(prepared|checked|verified|approved|exported|generated|printed|created|downloaded)|points possible|page \d|end of|no\.? of|number of|class (teacher|advisor|in.?charge)|head of|h\.?o\.?d|principal|(date|place|note|notes|source|count)\s*:|\d+ (rows|records|students))(?![a-z])/i;

/** A heading without its case, punctuation or notes in brackets: `Roll No.` and `ROLL\nNO` are both `rollno`. */
export function headingKey(heading = ''): string {
  return heading
    .toLowerCase()
    .replace(/\([^)]*\)|\[required\]|\b(required|optional)\b/g, '')
    .replace(/[^a-z\d]/g, '');
}

function columnsIn<Field extends string>({ cells }: SheetRow, { headings }: Layout<Field>): Columns<Field> {
  const keys = cells.map((cell) =>
    cell?.includes('@') && !/[[(]/.test(cell) ? '' : headingKey(cell?.slice(0, 200)),
  );
  const columns: Columns<Field> = {};
  for (const [field, patterns] of Object.entries<RegExp[]>(headings)) {
    const found = patterns
      .map((pattern) => keys.findIndex((key) => pattern.test(key)))
      .find((index) => index >= 0);
    if (found !== undefined) columns[field as Field] = found;
  }
  return columns;
}

/** The row near the top that names the most fields, a key among them. */
function findHeader<Field extends string>(rows: SheetRow[], layout: Layout<Field>) {
  let best = { index: -1, score: 0, columns: {} as Columns<Field> };
  for (const [index, row] of rows.slice(0, HEADER_WITHIN).entries()) {
    const columns = columnsIn(row, layout);
    // A row of data may hold a word such as "Student", but a header holds no address.
    const isData = row.cells.some((cell) => /^\S+@\S+$/.test(cell ?? ''));
    const score = !isData && layout.keys.some((key) => key in columns) ? Object.keys(columns).length : 0;
    if (score > best.score) best = { index, score, columns };
  }
  return best;
}

async function readRows<Field extends string>(
  file: Buffer,
  layout: Layout<Field>,
  hasGone?: HasGone,
): Promise<SheetRow[]> {
  const score = (rows: SheetRow[]) => findHeader(rows, layout).score;
  const magic = file.subarray(0, 4).toString('hex');
  if (magic === 'd0cf11e0') {
    throw unreadable(
      'This is an old binary .xls file, or a workbook with a password. Save it as xlsx or CSV, with no password.',
    );
  }
  if (magic === '25504446')
    throw unreadable('This is a PDF. Choose the spreadsheet that it was made from, or paste its rows.');
  if (!magic.startsWith('504b0')) return readDelimitedText(file, score, hasGone);

  const sheets = (await readWorkbook(file, hasGone)).filter((rows) => rows.length > 0);
  const [table, ...others] = sheets.filter((rows) => score(rows) > 1);
  if (others.length > 0) {
    throw unreadable(
      `The workbook has ${others.length + 1} sheets that could be imported. Save or paste one at a time, so that none is missed.`,
    );
  }
  return table ?? sheets[0] ?? [];
}

function chosenColumns<Field extends string>(choice: string, layout: Layout<Field>): Columns<Field> {
  const pairs = choice.split(',').map((pair) => pair.split(':'));
  const unknown = pairs.find(([field = '']) => !Object.hasOwn(layout.headings, field));
  if (unknown) throw new SheetError('unknownColumn', `${unknown[0]} is not a field of this sheet.`);
  return Object.fromEntries(pairs.map(([field, index]) => [field, Number(index)])) as Columns<Field>;
}

/** Leaves out totals, signatures, notes and the header repeated. A doubtful row is kept, and so is reported. */
function isContentUnder(header: SheetRow | undefined, keyColumns: number[]): (row: SheetRow) => boolean {
  let inFooter = false;
  return ({ cells }) => {
    const filled = cells.filter((cell) => cell !== undefined);
    const keys = keyColumns.flatMap((index) => cells[index] ?? []);
    const hasAddress = filled.some((cell) => /^\S+@\S+$/.test(cell));
    const isFooter = !hasAddress && [filled[0], keys[0]].some((cell) => FOOTER.test(cell ?? ''));
    // Once a footer has begun, lone cells belong to it.
    inFooter = isFooter || (inFooter && !hasAddress && filled.length === 1 && keyColumns.length > 1);
    const isHeader =
      header &&
      !hasAddress &&
      cells.every((cell, index) => headingKey(cell) === headingKey(header.cells[index]));
    return !inFooter && !isHeader && (hasAddress || keys.some((key) => /[\p{L}\d]/u.test(key)));
  };
}

/** What offices type for "nothing". */
function unlessPlaceholder(cell: string | undefined): string | undefined {
  return /^([-–—]+|#?[Nn]\/[Aa]|NA|NIL|[Nn]il|NULL|null)$/.test(cell ?? '') ? undefined : cell;
}

/** Finds the table in a file as an office saved it, telling its kind by its content. */
export async function readTable<Field extends string>(
  { file, columns: choice }: z.output<typeof sheetInput>,
  layout: Layout<Field>,
  hasGone?: HasGone,
): Promise<Table<Field>> {
  const all = await readRows(file, layout, hasGone);
  if (all.length === 0) throw unreadable('The file is empty.');
  const found = findHeader(all, layout);
  const header = all[found.index];
  const body = all.slice(found.index + 1);
  const columns = choice
    ? chosenColumns(choice, layout)
    : (layout.reconsider?.(found.columns, body) ?? found.columns);
  const keyColumns = layout.keys.flatMap((key) => columns[key] ?? []);
  if (keyColumns.length === 0) throw unreadable(layout.expected);

  const kept = await mapInTurns(body, isContentUnder(header, keyColumns), hasGone);
  const rows = await mapInTurns(
    body.filter((_row, index) => kept[index]),
    ({ line, cells }) => ({
      line,
      values: Object.fromEntries(
        Object.entries<number | undefined>(columns).map(([field, index]) => [
          field,
          unlessPlaceholder(cells[index ?? -1]),
        ]),
      ) as Partial<Record<Field, string>>,
    }),
    hasGone,
  );
  if (rows.length > SHEET_LIMITS.rows) throw tooManyRows();
  if (rows.length === 0) throw unreadable('The file has a header, but no rows under it.');

  const sample = header ?? body[0];
  return {
    headings: Array.from(sample?.cells ?? [], (cell, index) => cell ?? `Column ${index + 1}`),
    columns,
    rows,
  };
}
