import { optional, queryFlag, SHEET_ENCODINGS, type SheetReading } from '@haazir/schema';
import { z } from 'zod';
import { mapInTurns } from '../scheduling/in-turns';
import type { HasGone } from '../scheduling/lane';
import { nextTurn } from '../scheduling/next-turn';
import { readTabs } from './file';
import { blocksOf } from './layout/blocks';
import { findHeaderRow, keyColumnsOf, nameOf, spread } from './layout/header';
import type { Columns, Layout, Section } from './layout/layout';
import { gatherRecords, Leftovers, type SheetRecord } from './layout/records';
import { sectionsOf } from './layout/sections';
import { listed, quoted } from './phrases';
import { type Reading, SheetError, type Tab, unreadable } from './sheet';

const MOST_WARNINGS = 50;
const ENCODINGS = Object.keys(SHEET_ENCODINGS);

export const sheetOptions = z.object({
  dryRun: optional(queryFlag('dryRun')),
  columns: optional(
    z.string().regex(/^\w+:\d{1,3}(,\w+:\d{1,3})*$/, 'columns must look like name:0,email:2'),
  ),
  tabs: optional(z.string().regex(/^(all|\d{1,4}(,\d{1,4})*)$/, 'tabs must be all, or look like 0,2')),
  encoding: optional(
    z
      .string()
      .toLowerCase()
      .refine((name) => ENCODINGS.includes(name), `encoding must be one of ${ENCODINGS.join(', ')}`),
  ),
});

export const sheetInput = sheetOptions.extend({
  file: z.custom<Buffer>((file) => Buffer.isBuffer(file) && file.length > 0, 'The file is empty.'),
});

export interface Table<Field extends string, Detail = undefined> {
  records: SheetRecord<Field, Detail>[];
  /** Adds a sentence about the file as a whole. */
  warn: Reading['warn'];
  /** How the file has been read, and all that has been said of it. */
  reading: SheetReading;
}

/** A file that was read far enough for someone to choose otherwise. */
export class TableError extends SheetError {
  constructor(
    cause: SheetError,
    readonly reading: SheetReading,
  ) {
    super(cause.kind, cause.message);
  }
}

function chosenColumns<Field extends string>(
  choice: string,
  layout: Pick<Layout<Field>, 'headings'>,
): Columns<Field> {
  const pairs = choice.split(',').map((pair) => pair.split(':'));
  const unknown = pairs.find(([field = '']) => !Object.hasOwn(layout.headings, field));
  if (unknown) throw new SheetError('columns', `${unknown[0]} is not a field of this sheet.`);
  return Object.fromEntries(pairs.map(([field, index]) => [field, Number(index)])) as Columns<Field>;
}

/** Left to itself, it takes each visible tab that has a header, or else the first. */
function chooseTabs(tabs: Tab[], choice: string | undefined, score: (tab: Tab) => number): Tab[] {
  const visible = tabs.filter(({ hidden }) => !hidden);
  if (choice === 'all') return visible;
  if (choice) {
    const indexes = choice.split(',').map(Number);
    if (indexes.some((index) => !tabs[index]))
      throw new SheetError('tabs', `tabs must be among 0 to ${tabs.length - 1}.`);
    return tabs.filter((_tab, index) => indexes.includes(index));
  }
  const [good, fair] = [visible.filter((tab) => score(tab) > 1), visible.filter((tab) => score(tab) > 0)];
  return good.length > 0 ? good : [...fair, ...visible, ...tabs].slice(0, 1);
}

function describeSection<Field extends string>({ headings, body, columns }: Section<Field>) {
  const names =
    headings.length > 0
      ? spread(headings).map(nameOf)
      : Array.from(body[0]?.cells ?? [], (cell, index) => nameOf([cell], index));
  return { headings: names, columns: columns as Record<string, number> };
}

/** Finds the records in a file as an office saved it. Whatever it leaves out or is unsure of, it says in a warning. */
export async function readTable<Field extends string, Detail>(
  input: z.output<typeof sheetInput>,
  layout: Layout<Field, Detail>,
  hasGone?: HasGone,
): Promise<Table<Field, Detail>> {
  const warnings: string[] = [];
  const warn = (sentence: string) => {
    if (warnings.length === MOST_WARNINGS)
      warnings.push('There are more warnings than can be listed. Import the file in smaller parts.');
    else if (warnings.length < MOST_WARNINGS && !warnings.includes(sentence)) warnings.push(sentence);
  };
  const said = new Map<Tab, string[]>();
  function shaped(tab: Tab): Tab {
    const own: string[] = [];
    const reshaped = layout.reshape?.(tab, (sentence) => own.push(sentence)) ?? tab;
    said.set(reshaped, own);
    return reshaped;
  }
  const scoreOfRows = (rows: Tab['rows']) =>
    findHeaderRow(shaped({ name: '', hidden: false, rows, hiddenColumns: new Set() }).rows, layout).score;
  const file = await readTabs(input, scoreOfRows, { warn, hasGone });
  const [tabs, encoding] = [await mapInTurns(file.tabs, shaped, hasGone), file.encoding];
  const taken = chooseTabs(tabs, input.tabs, ({ rows }) => findHeaderRow(rows, layout).score);
  const left = tabs
    .filter((tab) => !taken.includes(tab))
    .map(({ name, hidden }) => `${quoted(name)}${hidden ? ' (hidden)' : ''}`);
  if (taken.length > 1) warn(`The tabs ${listed(taken.map(({ name }) => quoted(name)))} were all read.`);
  if (left.length > 0)
    warn(`The ${left.length > 1 ? `tabs ${listed(left)} were` : `tab ${left.join()} was`} not read.`);

  const reading: SheetReading = {
    headings: [],
    columns: {},
    encoding,
    warnings,
    tabs: tabs.map((tab) => ({ name: tab.name, read: taken.includes(tab) })).filter(({ name }) => name),
  };
  const records: SheetRecord<Field, Detail>[] = [];
  let model: { headings: string; section: Section<Field> } | undefined;

  async function readTab(tab: Tab): Promise<void> {
    const where = taken.length > 1 ? `Tab ${quoted(tab.name)}: ` : '';
    const [leftovers, warnHere] = [new Leftovers(), (sentence: string) => warn(where + sentence)];
    said.get(tab)?.forEach(warnHere);
    for (const section of await sectionsOf(tab, layout, { warn, hasGone })) {
      const headings = JSON.stringify(section.headings);
      if (model && section.headings.length === 0) {
        warnHere('It has no header, and was read by the columns of the first tab.');
        Object.assign(section, {
          headings: model.section.headings,
          columns: model.section.columns,
          chosen: model.section.chosen,
        });
      } else if (input.columns && (model?.headings ?? headings) === headings)
        Object.assign(section, { columns: chosenColumns(input.columns, layout), chosen: true });
      else section.columns = layout.reconsider?.(section, warnHere) ?? section.columns;
      if (!model) Object.assign(reading, describeSection(section));
      if (keyColumnsOf(section.columns, layout).length === 0) throw unreadable(layout.expected(tab.rows));

      const views = blocksOf(section, layout).flatMap(
        (columns) => layout.viewsOf?.({ ...section, columns }, warnHere) ?? [{ columns }],
      );
      if (!model) reading.columns = { ...views[0]?.columns };
      model ??= { headings, section };
      await gatherRecords(
        section,
        views,
        { layout, tab, namesTab: taken.length > 1, leftovers, records },
        { warn, hasGone },
      );
      await nextTurn();
    }
    leftovers.say(where, warn);
  }

  for (const tab of taken)
    await readTab(tab).catch((error: unknown) => {
      if (!(error instanceof SheetError) || error.kind === 'tooLarge') throw error;
      if (taken.length > 1) error.message = `Tab ${quoted(tab.name)}: ${error.message}`;
      throw new TableError(error, reading);
    });
  if (records.length === 0) throw unreadable('The file has a header, but no rows under it.');
  return { records, warn, reading };
}
