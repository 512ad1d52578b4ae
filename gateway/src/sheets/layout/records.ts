import { SHEET_LIMITS } from '@haazir/schema';
import { mapInTurns } from '../../scheduling/in-turns';
import { listed, quoted } from '../phrases';
import { type Reading, type SheetRow, type Tab, tooManyRows } from '../sheet';
import { furnitureFinder } from './furniture';
import { headingKey, keyColumnsOf, nameOf, spread, textsOf } from './header';
import type { Layout, Section, Values, View } from './layout';
import { textOf } from './titles';

export interface SheetRecord<Field extends string, Detail = undefined> {
  line: number;
  /** Given only when several tabs are read. */
  tab?: string;
  values: Values<Field>;
  /** Why it cannot be used, whatever it is about. */
  fault?: string;
  cells: SheetRow['cells'];
  view: View<Field, Detail>;
}

/** What offices type for "nothing". */
const PLACEHOLDER = /^([-–—]+|#?[Nn]\/[Aa]|NA|NIL|[Nn]il|NULL|null)$/;
const DITTO = /^(-+ ?[Dd][Oo] ?-+|do|[Dd]itto|["“”〃]|,,|'')$/;
const ERROR = /^(#(REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC|ERROR)!|#NAME\?|Err:\d{3}|#{4,})$/;
/** Serial numbers, and the columns that a file of skipped rows adds. */
const SAYS_NOTHING = /^((s|sl|sr|ser|serial)(no|num|number)?|no|whyskipped|fromline)$/;

const MOST_NAMED = 12;

/** What one tab's tables leave out, to be said once for all of them. */
export class Leftovers {
  readonly columns = new Set<string>();
  readonly hiddenColumns = new Set<string>();
  readonly rows = new Set<SheetRow>();
  readonly dittoLines = new Set<number>();
  readonly hiddenLines: number[] = [];
  readonly notFoundLines = new Set<number>();

  say(where: string, warn: Reading['warn']): void {
    const say = (items: (string | number)[], one: string, many: string, rest = '') =>
      items.length > 0 &&
      warn(`${where}${(items.length > 1 ? many : one).replace('%', () => listed(items, MOST_NAMED))}${rest}`);
    say([...this.columns].map(quoted), 'The column % was not read.', 'The columns % were not read.');
    say(
      [...this.rows].map((row, index) =>
        index < MOST_NAMED ? `${row.line} (${quoted(textOf(row))})` : row.line,
      ),
      'Line % was taken for a title or a footer.',
      'Lines % were taken for titles or footers.',
    );
    say(
      this.hiddenLines,
      'Line % is hidden, and was read too.',
      'Lines % are hidden, and were read too.',
      ' Delete from the sheet what should not be imported.',
    );
    say(
      [...this.hiddenColumns].map(quoted),
      'The column % is hidden, and was read too.',
      'The columns % are hidden, and were read too.',
    );
    say(
      [...this.dittoLines],
      'On line %, a ditto was read as the cell above it.',
      'On lines %, a ditto was read as the cell above it.',
    );
    say(
      [...this.notFoundLines],
      'On line %, #N/A was read as an empty cell.',
      'On lines %, #N/A was read as an empty cell.',
    );
  }
}

interface Gathering<Field extends string, Detail> {
  layout: Layout<Field, Detail>;
  tab: Tab;
  namesTab: boolean;
  leftovers: Leftovers;
  records: SheetRecord<Field, Detail>[];
}

/** Adds a section's records, and notes what it leaves out. */
export async function gatherRecords<Field extends string, Detail>(
  section: Section<Field>,
  views: View<Field, Detail>[],
  { layout, tab, namesTab, leftovers, records }: Gathering<Field, Detail>,
  { hasGone }: Reading,
): Promise<void> {
  const { body, titles, banners } = section;
  const headings = spread(section.headings);
  const readers = views.map((view) => {
    const fields = Object.entries(view.columns) as [Field, number][];
    const own = [...fields.map(([, index]) => index), ...(view.also ?? []).map(({ index }) => index)];
    return { view, fields, own, isFurniture: furnitureFinder(body, keyColumnsOf(view.columns, layout), own) };
  });
  const read = new Set(readers.flatMap(({ own }) => own));
  const unread = new Set<number>();

  function recordOf(
    { line, cells }: SheetRow,
    { view, fields }: (typeof readers)[number],
  ): SheetRecord<Field, Detail> {
    const values: Values<Field> = {};
    let fault: string | undefined;
    for (const [field, index] of fields) {
      const cell = cells[index];
      if (!cell) continue;
      if (ERROR.test(cell) || (cell === '#N/A' && layout.keys.includes(field)))
        fault ??= `The cell under ${quoted(nameOf(headings[index], index))} holds the error ${cell}.`;
      else if (cell === '#N/A') leftovers.notFoundLines.add(line);
      else if (!PLACEHOLDER.test(cell)) values[field] = cell;
    }
    return {
      line,
      tab: namesTab ? tab.name : undefined,
      values: view.given ? { ...view.given, ...values } : values,
      fault,
      cells,
      view,
    };
  }

  for (const row of [...titles, ...banners.values()]) leftovers.rows.add(row);
  const keys = new Set(views.flatMap(({ columns }) => keyColumnsOf(columns, layout)));
  const repeatable = readers.flatMap(({ fields }) =>
    fields.flatMap(([, index]) => (keys.has(index) ? [] : index)),
  );
  await mapInTurns(
    body,
    (row, at) => {
      for (const index of repeatable)
        if (at > 0 && DITTO.test(row.cells[index] ?? '')) {
          row.cells[index] = body[at - 1]?.cells[index];
          leftovers.dittoLines.add(row.line);
        }
      const made = readers
        .filter(({ isFurniture }) => !isFurniture(row))
        .map((reader) => recordOf(row, reader));
      if (made.length === 0) return void leftovers.rows.add(row);
      if (records.push(...made) > SHEET_LIMITS.rows) throw tooManyRows();
      if (row.hidden) leftovers.hiddenLines.push(row.line);
      row.cells.forEach((cell, index) => cell && !read.has(index) && unread.add(index));
    },
    hasGone,
  );

  for (const row of section.footers ?? []) leftovers.rows.add(row);
  for (const index of [...unread].sort((one, other) => one - other))
    if (!SAYS_NOTHING.test(headingKey(textsOf(headings[index]).at(-1))) && headings[index]?.at(-1) !== '#')
      leftovers.columns.add(nameOf(headings[index], index));
  for (const index of read)
    if (tab.hiddenColumns.has(index)) leftovers.hiddenColumns.add(nameOf(headings[index], index));
}
