import { mapInTurns } from '../../scheduling/in-turns';
import type { Reading, SheetRow, Tab } from '../sheet';
import { splitAtBanners } from './banners';
import {
  columnsUnder,
  extentOfHeader,
  findHeaderRow,
  hasAddress,
  headingKey,
  headingsOf,
  keyColumnsOf,
  scoreOf,
} from './header';
import type { Layout, Section } from './layout';

const MOST_TITLES = 10;

/** Each table on a tab: from its header to the next, which may be the same one again on a new page, or another. */
export async function sectionsOf<Field extends string>(
  { name: tab, rows }: Tab,
  layout: Pick<Layout<Field>, 'headings' | 'keys' | 'bannerKind'>,
  reading: Reading,
): Promise<Section<Field>[]> {
  const { hasGone } = reading;
  const { index: first, score } = findHeaderRow(rows, layout);
  const cells = rows[first]?.cells;
  if (!cells)
    return [{ tab, titles: [], headings: [], banners: new Map(), body: rows, columns: {}, chosen: false }];

  const keyColumns = keyColumnsOf(columnsUnder(headingsOf(rows.slice(first, first + 1)), layout), layout);
  const names = new Set(cells.filter(Boolean).map(headingKey));
  const starts = new Set(cells.map((cell) => cell?.slice(0, 2).toLowerCase()));
  // Few rows repeat any of the header's words, and only those are worth scoring.
  const isHeader = (row: SheetRow) =>
    row.cells.some(
      (cell) =>
        cell && /^\D/.test(cell) && starts.has(cell.slice(0, 2).toLowerCase()) && names.has(headingKey(cell)),
    ) && scoreOf(row, layout) >= Math.min(score, 2);
  const isRecord = (row: SheetRow | undefined) =>
    row &&
    (hasAddress(row) ||
      (row.cells.filter(Boolean).length > 1 &&
        keyColumns.some((index) => /\d/.test(row.cells[index] ?? '') && !row.cells[index]?.includes(':'))));

  const extents: { top: number; first: number; last: number }[] = [];
  await mapInTurns(
    rows,
    (row, index) => {
      const previous = extents.at(-1);
      if (
        previous
          ? index <= previous.last || !isHeader(row)
          : index !== first &&
            (index > first || scoreOf(row, layout) < 2 || !isHeader(row) || !isRecord(rows[index + 1]))
      )
        return;
      const [from, last] = extentOfHeader(rows, index, layout);
      const floor = previous ? previous.last + 1 : 0;
      let top = previous ? Math.max(from, floor) : 0;
      while (
        top > floor &&
        top > from - MOST_TITLES &&
        !isRecord(rows[top - 1]) &&
        (rows[top - 1]?.cells.filter(Boolean).length ?? 0) < 4
      )
        top--;
      // Unless records have come to an end above it, these are not titles but the last of them.
      if (previous && !isRecord(rows[top - 1])) top = Math.max(from, floor);
      extents.push({ top, first: Math.max(from, floor), last });
    },
    hasGone,
  );

  const sections: Section<Field>[] = [];
  await mapInTurns(
    extents,
    (extent, index) => {
      const [own, previous] = [headingsOf(rows.slice(extent.first, extent.last + 1)), sections.at(-1)];
      const isRepeat =
        previous &&
        extent.first === extent.last &&
        own.every(([text], column) => !text || previous.headings[column]?.includes(text));
      const headings = isRepeat ? previous.headings : own;
      const titles = rows.slice(extent.top, extent.first);
      const body = rows.slice(extent.last + 1, extents[index + 1]?.top);
      if (isRepeat && titles.length === 0) for (const row of body) previous.body.push(row);
      else
        sections.push({
          tab,
          titles,
          headings,
          banners: new Map(),
          body,
          columns: columnsUnder(headings, layout),
          chosen: false,
        });
    },
    hasGone,
  );
  const parts: Section<Field>[][] = [];
  for (const section of sections) parts.push(await splitAtBanners(section, layout, reading));
  return parts.flat();
}
