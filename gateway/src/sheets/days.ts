import { DAY, formatDay } from '@haazir/schema';
import { quoted } from './phrases';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const SPREADSHEET_DAY_ZERO = Date.UTC(1899, 11, 30);
export const WEEKDAY = /\(?\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b\)?[,.]?/i;

/** From 1, or 0 for a word that is no month. */
export function monthIn(word: string): number {
  return word.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(word.toLowerCase())) + 1;
}

interface Written {
  /** In the order written, when nothing says which is the month. */
  numbers: [number, number];
  /** Whether the second is known to be the month. */
  sure: boolean;
  year?: number;
}

const yearOf = (digits?: string) => (digits ? Number(digits) + (digits.length === 2 ? 2000 : 0) : undefined);

/** A day as offices write it, with or without a year, a weekday or a time. */
function parseDay(cell: string): Written | undefined {
  const text = cell
    .normalize('NFKC')
    .replace(WEEKDAY, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b/i, '')
    .replace(/(,? |T)\d\d?:\d\d.*$| \(\d+\)$/, '')
    .trim();
  if (/^[3-6]\d{4}(\.\d+)?$/.test(text))
    return parseDay(new Date(SPREADSHEET_DAY_ZERO + Number(text) * DAY).toISOString().slice(0, 10));
  const [, y, m, d] =
    /^(\d{4})[-/. ]+(\d\d?|[a-z]{3,9})[-/. ]+(\d\d?)$/i.exec(text) ??
    /^(20\d\d)(\d\d)(\d\d)$/.exec(text) ??
    [];
  if (m) return { numbers: [Number(d), Number(m) || monthIn(m)], sure: true, year: Number(y) };

  const [, first = '', second = '', year] =
    /^(\d\d?|[a-z]{3,9})[-/., ]+(\d\d?|[a-z]{3,9})(?:[-/.,' ]+(\d{4}|\d\d))?\.?$/i.exec(text) ?? [];
  const [one, other] = [Number(first), Number(second)];
  if (one && other) return { numbers: [one, other], sure: false, year: yearOf(year) };
  const [day, month] = one ? [one, monthIn(second)] : [other, monthIn(first)];
  return day && month ? { numbers: [day, month], sure: true, year: yearOf(year) } : undefined;
}

export function isDay(cell: string | undefined): boolean {
  const [one = 0, other = 0] = (cell && cell.length < 60 && parseDay(cell)?.numbers) || [];
  return Math.min(one, other) >= 1 && Math.min(one, other) <= 12 && Math.max(one, other) <= 31;
}

/**
 * Gives the way to read these cells, a column's or a header's, as YYYY-MM-DD. They are all day first, unless some can only
 * be month first and none only day first. One with no year is the last such day up to `latest`. What is no day comes back
 * as it is, to be refused.
 */
export function daysReader(
  cells: Iterable<string>,
  latest: string,
  warn: (sentence: string) => void,
): (cell: string) => string {
  const written = new Map(
    [...new Set(cells)].map((cell) => [cell, cell.length < 60 ? parseDay(cell) : undefined]),
  );
  const find = (test: (one: number, other: number) => boolean) =>
    [...written].find(([, day]) => day && !day.sure && test(...day.numbers))?.[0];
  const [dayFirst, monthFirst] = [
    find((one, other) => one > 12 && other <= 12),
    find((one, other) => other > 12 && one <= 12),
  ];
  const isMonthFirst = monthFirst !== undefined && dayFirst === undefined;

  function read(cell: string): string {
    const found = written.get(cell);
    if (!found) return cell;
    const [day, month] = isMonthFirst && !found.sure ? [found.numbers[1], found.numbers[0]] : found.numbers;
    const rest = `-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`;
    const year = Number(latest.slice(0, 4));
    return `${found.year ?? (`${year}${rest}` > latest ? year - 1 : year)}${rest}`;
  }
  const example = (cell: string) =>
    Number.isNaN(Date.parse(read(cell))) ? quoted(cell) : `${quoted(cell)} is ${formatDay(read(cell))}`;

  const doubtful = find((one, other) => one !== other && one <= 12 && other <= 12);
  const yearless = [...written].find(([, day]) => day && !day.year)?.[0];
  if (isMonthFirst)
    warn(
      `Dates were read month first, since ${quoted(monthFirst)} can be nothing else: ${example(doubtful ?? monthFirst)}.`,
    );
  else if (doubtful && monthFirst)
    warn(
      `Some dates are written day first and some month first. They were read day first: ${example(doubtful)}.`,
    );
  else if (doubtful && !dayFirst) warn(`Dates were read day first: ${example(doubtful)}.`);
  if (yearless)
    warn(`Some dates have no year, and were taken as the latest that have passed: ${example(yearless)}.`);
  return read;
}
