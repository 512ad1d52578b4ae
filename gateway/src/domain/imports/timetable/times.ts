import { ordinalIn } from '@haazir/schema';

// Times as a timetable writes them, in minutes from midnight.

export interface Written {
  start: number;
  end?: number;
}

const TIME = String.raw`(?<![\d:.])(\d\d?)(?:[:.h]?([0-5]\d))?(?::00)?(?![\d:]|st|nd|rd|th) ?(?:([ap])\.? ?m\b\.?|(noon))?`;
const RANGE = new RegExp(String.raw`${TIME} ?(?:[-–—~]+|to) ?${TIME}`, 'i');
const ONE = new RegExp(TIME, 'gi');
const NOON = 12 * 60;

/** No college meets before seven, so an earlier hour with no am or pm is in the afternoon. */
function minutesOf([hour, minute, half]: (string | undefined)[]): number | undefined {
  const hours = Number(hour);
  if (hours > 23) return undefined;
  const isLater = half ? half.toLowerCase() === 'p' : (hours > 0 && hours < 7) || hours >= 12;
  return 60 * (hours % 12) + Number(minute ?? 0) + (isLater ? NOON : 0);
}

/** An end that would be before its start, as in 6:30 to 7:30, is in the evening. */
export function endAfter(start: number, end: number): number {
  return end <= start && end < NOON && start >= NOON && end + NOON - start <= 6 * 60 ? end + NOON : end;
}

/** The time or the two times in a text. A bare number is an hour only if `bare`, since it may be a period's. */
export function timesIn(cell: string, bare = false): Written | undefined {
  // A spreadsheet may keep a time as a moment of its first day, or as a share of one.
  const text = cell.normalize('NFKC').replace(/^(1899|19\d\d)-\d\d-\d\d[ T]/, '');
  if (/^0\.\d{3,}$|^0\.(25|5|75)$/.test(text)) return timesIn(toBell(Math.round(Number(text) * 2 * NOON)));
  const range = RANGE.exec(text);
  if (range) {
    const [start, end] = [minutesOf(range.slice(1, 4)), minutesOf(range.slice(5, 8))];
    if (start === undefined || end === undefined) return undefined;
    // "7-8 pm" and "6-7 am" say the half of the day once.
    const said =
      !range[3] && range[7]
        ? [start + NOON, start - NOON].find((other) => other < end && end - other <= 4 * 60)
        : undefined;
    return { start: said ?? start, end: endAfter(said ?? start, end) };
  }
  const found = [...text.matchAll(ONE)].find(
    ([whole, , minute, half, noon]) => minute ?? half ?? noon ?? (bare && whole.trim() === text),
  );
  const start = found && minutesOf(found.slice(1, 4));
  return start === undefined ? undefined : { start };
}

/** The number in "3", "P3", "III" or "3rd hour". */
export function periodIn(cell: string): number | undefined {
  return ordinalIn(
    cell.replace(/\b(period|hour|hr|lecture|slot)\b|^[pl](?=[ -]?\d)/gi, '').replace(/[ .-]/g, ''),
  );
}

export function toBell(minutes: number): string {
  const capped = Math.min(minutes, 2 * NOON - 1);
  return [Math.floor(capped / 60), capped % 60].map((part) => String(part).padStart(2, '0')).join(':');
}

export const fromBell = (time: string) => 60 * Number(time.slice(0, 2)) + Number(time.slice(3));

export function isBreak(text: string): boolean {
  return /^((lunch|tea|short|long|coffee)? ?(break|recess|interval)|lunch( ?(time|hour))?|l u n c h|b r e a k|free( period)?)$/i.test(
    text.replace(/[^\p{L} ]/gu, '').trim(),
  );
}
