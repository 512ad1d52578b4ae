import type { SheetRow } from '../sheet';
import { hasAddress } from './header';

/** These settle only a row that is not shaped like the records. */
export const FOOTER =
  /^\W*((grand |sub ?)?total|average|signature|sign\.|(prepared|checked|verified|approved|exported|generated|printed|created|downloaded)|points possible|page \d|end of|no\.? of|number of|class (teacher|advisor|in.?charge)|head of|h\.?o\.?d|principal|(date|place|note|notes|source|count)\s*:|\d+ (rows|records|students))(?![a-z])/i;
const TOTAL = /^(grand |sub ?)?total( (no\.? of )?(students|strength|present))?\W*$/i;

function shapeOf(cell: string): string {
  return cell.includes('@') ? 'address' : /\d/.test(cell) && !cell.includes(' ') ? 'code' : 'words';
}

function commonest<Value>(values: Value[]): Value | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, one], [, other]) => other - one)[0]?.[0];
}

/**
 * To be asked of each row in turn: whether it is a total, a signature, a note or the like. A row that is shaped like the
 * records never is, whatever it says. One that is in doubt is kept, and so is reported with its reason.
 */
export function furnitureFinder(
  body: SheetRow[],
  keyColumns: number[],
  readColumns: number[],
): (row: SheetRow) => boolean {
  const filledIn = ({ cells }: SheetRow) => readColumns.filter((index) => cells[index]).length;
  const sample = body.slice(0, 200);
  const usualWidth = Math.max(0, ...sample.slice(0, 20).map(filledIn));
  const full = sample.filter(
    (row) => filledIn(row) >= usualWidth / 2 && !FOOTER.test(row.cells.find(Boolean) ?? ''),
  );
  const shapes = keyColumns.map(
    (index) => commonest(full.flatMap(({ cells }) => cells[index] ?? []).map(shapeOf)) ?? 'code',
  );
  let inFooter = false;

  return (row) => {
    const [lead = '', keys] = [row.cells.find(Boolean), keyColumns.map((index) => row.cells[index])];
    const hasKey = keys.some((key) => /[\p{L}\d]/u.test(key ?? ''));
    const identified = keys.some((key, at) => key && shapeOf(key) === 'code' && shapes[at] === 'code');
    const isShaped =
      hasAddress(row) || (identified && filledIn(row) > Math.max(1, usualWidth / 2) && !TOTAL.test(lead));
    const saysFooter = [lead, keys.find(Boolean)].some((cell) => FOOTER.test(cell ?? ''));
    // Once a footer has begun, lone cells belong to it.
    inFooter =
      !isShaped && (saysFooter || (inFooter && !identified && row.cells.filter(Boolean).length === 1));
    return inFooter || (!isShaped && !hasKey && filledIn(row) < 2);
  };
}
