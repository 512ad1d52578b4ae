import { SHEET_LIMITS, timetableDayIn } from '@haazir/schema';
import type { Warn } from '../../../sheets/layout/layout';
import { textOf } from '../../../sheets/layout/titles';
import { listed, quoted } from '../../../sheets/phrases';
import { type SheetRow, type Tab, tooManyRows } from '../../../sheets/sheet';
import { saysLab } from '../figures/subject-names';
import { labsIn } from './cells';
import { isBreak, periodIn, timesIn, toBell } from './times';

// A college's own grid, of days by periods or of periods by days, is rewritten as a row for each period, as FET writes it.

const HEADER = ['Day', 'Hour', 'Subject Code', 'Section', 'Room', 'Activity Id'];
const LARGEST_GRID = 3000;

const isHour = (cell = '') => cell.length < 40 && (timesIn(cell) ?? periodIn(cell)) !== undefined;
const dayIn = (cell = '') => (cell.length < 20 ? timetableDayIn(cell.replace(/ ?\(.*/, '')) : undefined);
const count = ({ cells }: SheetRow, test: (cell?: string) => unknown) =>
  cells.filter((cell) => cell && test(cell)).length;

interface Cell {
  row: SheetRow;
  column: number;
}

/** One day of one section: its cells, period by period. */
interface Strip {
  day: string;
  section?: string;
  cells: Cell[];
}

interface Grid {
  hours: (string | undefined)[];
  strips: Strip[];
  /** The index of the first row after it. */
  end: number;
}

/** Periods across the top, perhaps as a row of names and a row of times. */
function gridAcross(rows: SheetRow[], at: number): Grid | undefined {
  const isHeader = (row?: SheetRow) => row && count(row, isHour) >= 2 && count(row, dayIn) === 0;
  const header = rows.slice(at, isHeader(rows[at + 1]) ? at + 2 : at + 1);
  const body = rows.slice(at + header.length, at + 400);
  const dayColumn = body[0]?.cells.findIndex(dayIn) ?? -1;
  if (!isHeader(rows[at]) || dayColumn < 0) return undefined;
  const textsAt = (column: number) => header.flatMap(({ cells }) => cells[column] ?? []);
  const columns = [...Array(Math.max(...header.map(({ cells }) => cells.length))).keys()];
  const first = columns.find((column) => column > dayColumn && textsAt(column).some(isHour)) ?? 0;
  const sectionColumn = columns.find(
    (column) =>
      column < first && /^(sec|section|class|div|division|branch|year)/i.test(textsAt(column).join()),
  );

  const strips: Strip[] = [];
  for (const row of body) {
    const day =
      dayIn(row.cells[dayColumn]) ??
      (row.cells[dayColumn] || isHeader(row) || row.line > (strips.at(-1)?.cells[0]?.row.line ?? 0) + 1
        ? undefined
        : strips.at(-1)?.day);
    if (!day) break;
    const section =
      sectionColumn === undefined ? undefined : (row.cells[sectionColumn] ?? strips.at(-1)?.section);
    strips.push({ day, section, cells: columns.slice(first).map((column) => ({ row, column })) });
  }
  const hours = columns
    .slice(first)
    .map((column) => textsAt(column).find((text) => timesIn(text)) ?? textsAt(column)[0]);
  return { hours, strips, end: at + header.length + strips.length };
}

/** Days across the top. */
function gridDown(rows: SheetRow[], at: number): Grid | undefined {
  const header = rows[at];
  const days = header?.cells.map(dayIn) ?? [];
  const first = days.findIndex(Boolean);
  if (new Set(days.filter(Boolean)).size < 2) return undefined;
  function hourOf({ cells }: SheetRow): string | undefined {
    const own = cells.slice(0, first).flatMap((cell) => cell ?? []);
    const times = own.filter((text) => timesIn(text));
    return times.length > 0
      ? times.slice(0, 2).join(' - ')
      : own.find((text) => isHour(text) || isBreak(text));
  }
  const below = rows.slice(at + 1, at + 60);
  const after = below.findIndex((row) => !hourOf(row));
  const body = after < 0 ? below : below.slice(0, after);
  const strips = days.flatMap((day, column) =>
    day ? { day, cells: body.map((row) => ({ row, column })) } : [],
  );
  return body.length > 0 ? { hours: body.map(hourOf), strips, end: at + 1 + body.length } : undefined;
}

/** With no end given, a period ends when the next column begins, even if nothing is taught in that. */
function withEnds(hours: Grid['hours']): Grid['hours'] {
  const times = hours.map((hour) => (hour ? timesIn(hour) : undefined));
  const spelt = (minutes: number) => `${toBell(minutes)}${minutes < 720 ? ' am' : ''}`;
  return hours.map((hour, index) => {
    const [own, next] = [times[index], times[index + 1]?.start ?? 0];
    return own && !own.end && next > own.start && next - own.start <= 90
      ? `${spelt(own.start)} - ${spelt(next)}`
      : hour;
  });
}

function factsIn(titles: string[]): { section?: string; room?: string } {
  const find = (pattern: RegExp) => titles.map((text) => pattern.exec(text)?.[1]).find(Boolean);
  const section = titles.find((text) => /\b(section|sec|division|div)\b[ .:_-]*\w{1,3}\b/i.test(text));
  return {
    section:
      section?.replace(/\b(room|hall|w\.?e\.?f)\b.*/i, '') ??
      find(/\bclass ?: ?(.{1,30}?)(?: (?:room|hall)\b|$)/i),
    room: find(/\b(?:room|hall)(?: no)?[ .:-]+([\w-]*\d[\w-]*)/i),
  };
}

export function unfoldGrids(tab: Tab, warn: Warn): Tab {
  const { rows, merges = [] } = tab;
  if (rows.length > LARGEST_GRID || merges.length > 10 * LARGEST_GRID) return tab;
  const mergesOn = new Map<number, typeof merges>();
  for (const merge of merges)
    for (let line = merge.line; line <= Math.min(merge.lastLine, merge.line + 30); line++)
      mergesOn.set(line, [...(mergesOn.get(line) ?? []).slice(0, 60), merge]);
  const lines = new Map(rows.map((row) => [row.line, row]));
  /** A cell's text, and what it shares with the others of its merge. */
  function read({ row, column }: Cell): { text?: string; id: string } {
    const merge = mergesOn.get(row.line)?.find((each) => each.column <= column && column <= each.lastColumn);
    const [line, first] = merge ? [merge.line, merge.column] : [row.line, column];
    return { text: lines.get(line)?.cells[first], id: `${line}.${first}` };
  }

  const [unfolded, left, unsure] = [[] as SheetRow[], [] as SheetRow[], new Set<string>()];
  let titles: SheetRow[] = [];
  for (let at = 0; at < rows.length;) {
    const grid = gridAcross(rows, at) ?? gridDown(rows, at);
    if (!grid) {
      titles.push(rows[at++] as SheetRow);
      continue;
    }
    const isPlainTab = /^(sheet|table|time ?table|tt)? ?\d*$/i.test(tab.name);
    const { section = isPlainTab ? undefined : tab.name, room } = factsIn(
      titles.slice(-5).reverse().map(textOf),
    );
    const hours = withEnds(grid.hours);
    // A break's name is often written downwards, a letter a day.
    const isSpelt = hours.map(
      (_hour, index) =>
        grid.strips.length > 2 &&
        grid.strips.every(({ cells }) => cells[index] && (read(cells[index]).text ?? '').length < 2),
    );
    const seen = new Set<string>();
    for (const strip of grid.strips) {
      let before: ReturnType<typeof read> | undefined;
      for (const [index, cell] of strip.cells.entries()) {
        const [own, hour] = [read(cell), hours[index]];
        if (own.text && own.text === before?.text && saysLab(own.text)) own.id = before.id;
        if (!own.text && before?.text && !tab.merges && saysLab(before.text) && !isBreak(hour ?? ''))
          unsure.add(before.text);
        before = own;
        const key = [strip.day, strip.section, index, own.id].join();
        if (!own.text || seen.size === seen.add(key).size) continue;
        const text = isBreak(hour ?? '') ? hour : isSpelt[index] && own.text.length < 2 ? 'Break' : own.text;
        for (const part of labsIn(text ?? '')) {
          const cells = [
            strip.day,
            hour,
            part,
            strip.section ?? section,
            room,
            `${own.id} ${strip.section ?? ''}`,
          ];
          if (unfolded.push({ line: cell.row.line, cells, hidden: cell.row.hidden }) > SHEET_LIMITS.rows)
            throw tooManyRows();
        }
      }
    }
    left.push(...titles);
    [titles, at] = [[], grid.end];
  }
  if (unfolded.length === 0) return tab;

  left.push(...titles);
  warn('This was read as a grid of days by periods.');
  if (left.length > 0)
    warn(
      `Outside the grid, ${listed(left.map((row) => `line ${row.line} (${quoted(textOf(row))})`))} gave no lectures.`,
    );
  if (unsure.size > 0)
    warn(
      `CSV keeps no merged cells, so ${listed([...unsure].map(quoted))} took one period. If a lab is longer, send the workbook, or write it in each of its periods.`,
    );
  return { ...tab, rows: [{ line: 0, cells: HEADER }, ...unfolded], hiddenColumns: new Set() };
}
