import { SHEET_LIMITS } from '@haazir/schema';
import { mapInTurns } from '../../scheduling/in-turns';
import { addRow, Merge, type Reading, type SheetRow, type Tab, tooManyRows } from '../sheet';
import type { Part } from './archive';
import type { Shown } from './number-formats';
import { type Attributes, isTrue, walk } from './xml';

/** What all of a workbook's tabs draw on. */
interface Shared {
  strings: string[];
  formatOf: (style: string | undefined) => Shown;
}

function columnOf(reference: string | undefined): number | undefined {
  const letters = /^[A-Z]+/.exec(reference ?? '')?.[0];
  return letters === undefined
    ? undefined
    : [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function mergeOf(range: string): Merge[] {
  const [, from, line, to, lastLine] = /^([A-Z]+)(\d+):([A-Z]+)(\d+)$/.exec(range) ?? [];
  return from
    ? [
        {
          line: Number(line),
          lastLine: Number(lastLine),
          column: columnOf(from) ?? 0,
          lastColumn: columnOf(to) ?? 0,
        },
      ]
    : [];
}

interface Content {
  v: string;
  t: string;
  isFormula: boolean;
}

function textOf(
  { t: type = 'n', s: style }: Attributes,
  { v, t, isFormula }: Content,
  { strings, formatOf }: Shared,
): string | undefined {
  if (t) return t;
  // Some programs write a formula and leave it to a spreadsheet to work out.
  if (!v) return isFormula && type !== 'str' ? '#CALC!' : undefined;
  if (type === 's') return strings[Number(v)];
  if (type === 'b') return isTrue(v) ? 'TRUE' : 'FALSE';
  if (type === 'd') return v.slice(0, 16).replace('T', ' ').replace(' 00:00', '');
  return type === 'n' ? formatOf(style)(v) : v;
}

/**
 * A cell that is merged downwards holds for each of its rows. One that is merged across stays in its first column, as it
 * does in CSV: it is a heading over several, or a banner, and is not what each of them says.
 */
async function fillMerged(rows: SheetRow[], merges: Merge[]): Promise<void> {
  const positions = new Map(merges.length > 0 ? rows.map(({ line }, index) => [line, index]) : []);
  let filled = 0;
  await mapInTurns(merges, ({ line, lastLine, column }) => {
    const top = positions.get(line) ?? rows.length;
    const text = rows[top]?.cells[column];
    for (let index = top + 1, row; text && (row = rows[index]) && row.line <= lastLine; index++) {
      if (filled++ > SHEET_LIMITS.rows * SHEET_LIMITS.columns) throw tooManyRows();
      row.cells[column] = text;
    }
  });
}

export async function readWorksheet(
  part: Part | undefined,
  shared: Shared,
  reading: Reading,
): Promise<Pick<Tab, 'rows' | 'hiddenColumns' | 'merges'>> {
  const [rows, merges, hiddenColumns] = [[] as SheetRow[], [] as Merge[], new Set<number>()];
  let [line, column, hidden] = [0, -1, false];
  let cells: (string | undefined)[] = [];
  let cell: Attributes = {};
  let content: Content = { v: '', t: '', isFormula: false };

  await walk(part, {
    open(tag, attributes) {
      if (tag === 'c') {
        cell = attributes();
        column = columnOf(cell.r) ?? column + 1;
        content = { v: '', t: '', isFormula: false };
      } else if (tag === 'row') {
        const given = attributes();
        [line, column, cells, hidden] = [Number(given.r) || line + 1, -1, [], isTrue(given.hidden)];
      } else if (tag === 'f') content.isFormula = true;
      else if (tag === 'mergeCell') merges.push(...mergeOf(attributes().ref ?? ''));
      else if (tag === 'col' && isTrue(attributes().hidden))
        for (
          let each = Math.max(1, Number(attributes().min));
          each <= Math.min(Number(attributes().max), SHEET_LIMITS.columns);
          each++
        )
          hiddenColumns.add(each - 1);
    },
    text: (text, tag) => (content[tag] += text),
    close(tag) {
      const text = tag === 'c' ? textOf(cell, content, shared) : undefined;
      // One past the limit stands for all that are, so that it is noticed.
      if (text) cells[Math.min(column, SHEET_LIMITS.columns)] = text;
      const row = tag === 'row' && cells.length > 0 ? addRow(rows, line, cells, reading) : undefined;
      if (row && hidden) row.hidden = true;
    },
  });
  await fillMerged(rows, merges);
  return { rows, hiddenColumns, merges };
}
