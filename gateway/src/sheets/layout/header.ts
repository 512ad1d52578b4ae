import { HEADER_WITHIN, type SheetRow } from '../sheet';
import type { Columns, Heading, Layout } from './layout';

type Known<Field extends string> = Pick<Layout<Field>, 'headings' | 'keys' | 'bannerKind'>;

const SOMEONE_ELSE = /father|mother|parent|guardian|mentor|advis[eo]r|local/i;

/** A heading without its case, punctuation or notes in brackets: `Roll No.` and `ROLL\nNO` are both `rollno`. */
export function headingKey(heading = ''): string {
  return heading
    .slice(0, 200)
    .toLowerCase()
    .replace(/%/g, 'percent')
    .replace(/\((?![^)]*percent)[^)]*\)|\[required\]|\b(required|optional)\b/g, '')
    .replace(/[^a-z\d]/g, '');
}

export function hasAddress({ cells }: SheetRow): boolean {
  return cells.some((cell) => cell?.includes('@') && /^[^\s@]+@\S+$/.test(cell));
}

/** Its different texts, top first. */
export function textsOf(heading: Heading | undefined): string[] {
  return [...new Set(heading)].filter((text) => text !== undefined);
}

export function nameOf(heading: Heading | undefined, index: number): string {
  return textsOf(heading).join(' ') || `Column ${index + 1}`;
}

/** The same, where a text over several columns stands over each of them, and not only the first. */
export function spread(headings: Heading[]): Heading[] {
  let left: Heading = [];
  return headings.map((heading) => {
    const start = heading.findIndex(Boolean);
    left = heading.map((text, level) =>
      level < start && left.slice(level + 1).some((below) => below && below !== left[level])
        ? left[level]
        : text,
    );
    return left;
  });
}

function keysOf(heading: Heading): string[] {
  const texts = textsOf(heading).filter((text) => !text.includes('@') || /[[(]/.test(text));
  const [own = '', above] = texts.reverse().map(headingKey);
  if (!above) return [own];
  return SOMEONE_ELSE.test(above) ? [] : [above + own, own + above, own];
}

/** The first column that each field's best heading is over. */
export function columnsUnder<Field extends string>(
  headings: Heading[],
  layout: Known<Field>,
): Columns<Field> {
  const keys = spread(headings).map(keysOf);
  const columns: Columns<Field> = {};
  for (const [field, patterns] of Object.entries<RegExp[]>(layout.headings)) {
    const found = patterns
      .map((pattern) => keys.findIndex((each) => each.some((key) => pattern.test(key))))
      .find((index) => index >= 0);
    if (found !== undefined) columns[field as Field] = found;
  }
  return columns;
}

export function headingsOf(rows: SheetRow[]): Heading[] {
  return Array.from({ length: Math.max(0, ...rows.map(({ cells }) => cells.length)) }, (_, index) =>
    rows.map(({ cells }) => cells[index]),
  );
}

export function keyColumnsOf<Field extends string>(
  columns: Columns<Field>,
  { keys }: Known<Field>,
): number[] {
  return keys.flatMap((key) => columns[key] ?? []);
}

/** How many fields a row names, if a key is among them. A row of data may hold a word such as "Student", but no address. */
export function scoreOf<Field extends string>(row: SheetRow, layout: Known<Field>): number {
  const columns = hasAddress(row) ? {} : columnsUnder(headingsOf([row]), layout);
  return keyColumnsOf(columns, layout).length > 0 ? Object.keys(columns).length : 0;
}

/** The row near the top that names the most fields. Of equals, a wide one beats a title such as "Course No: CS201". */
export function findHeaderRow<Field extends string>(rows: SheetRow[], layout: Known<Field>) {
  let best = { index: -1, score: 0, width: 0 };
  for (const [index, row] of rows.slice(0, HEADER_WITHIN).entries()) {
    const [score, width] = [scoreOf(row, layout), row.cells.filter(Boolean).length];
    if (score > best.score || (score === best.score && best.width === 2 && width > 2))
      best = { index, score, width };
  }
  return best;
}

/** Whether a row goes on with the header above it. It says nothing of its own under some key, and only headings under the rest. */
function continues<Field extends string>(
  above: SheetRow,
  row: SheetRow | undefined,
  layout: Known<Field>,
): row is SheetRow {
  if (!row || hasAddress(row) || hasAddress(above) || layout.bannerKind?.(row, undefined)) return false;
  const own = above.cells;
  const keys = keyColumnsOf(columnsUnder(headingsOf([above]), layout), layout);
  const isNew = (index: number) => row.cells[index] !== undefined && row.cells[index] !== own[index];
  const isHeading = (index: number) => Object.keys(columnsUnder([[row.cells[index]]], layout)).length > 0;
  const added = [...row.cells.keys()].filter(isNew);
  return (
    keys.some((key) => !isNew(key)) &&
    keys.every((key) => !isNew(key) || isHeading(key)) &&
    // It must also show itself to be no record: by a merged key, by filling a gap in the header, or by a heading.
    added.length > 0 &&
    (keys.some((key) => row.cells[key] === own[key] && own[key]) ||
      added.some((index) => !own[index] || own[index] === own[index - 1] || isHeading(index)))
  );
}

/** A header's first and last rows, of up to three. One above its keys has nothing of its own as far as the first of them. */
export function extentOfHeader<Field extends string>(
  rows: SheetRow[],
  found: number,
  layout: Known<Field>,
): [number, number] {
  const above = rows[found - 1];
  const at = above && continues(above, rows[found], layout) ? found - 1 : found;
  const main = rows[at] ?? { line: 0, cells: [] };
  const firstKey = Math.min(...keyColumnsOf(columnsUnder(headingsOf([main]), layout), layout));
  const isAbove = (row: SheetRow | undefined) =>
    row &&
    !hasAddress(row) &&
    row.cells.slice(0, firstKey + 1).every((cell, index) => !cell || cell === main.cells[index]) &&
    row.cells.some((cell, index) => cell && cell !== main.cells[index]);
  // A third row of numbers, such as the classes held, is no heading.
  const isNumbers = (row: SheetRow) => /^\d+$/.test(row.cells.findLast(Boolean) ?? '');

  let [first, last] = [at, at];
  for (
    let row = rows[at + 1];
    last - first < 2 && continues(main, row, layout) && (last === at || !isNumbers(row));
    row = rows[last + 1]
  )
    last++;
  while (last - first < 2 && isAbove(rows[first - 1])) first--;
  return [first, last];
}
