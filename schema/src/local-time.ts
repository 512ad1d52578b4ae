// An instant, as a zone's clocks show it. `local-instants.ts` goes the other way.

export type Instant = Date | string | number;

/** A new college's, and that of a class with no college. */
export const DEFAULT_ZONE = 'Asia/Kolkata';

export function zoneOf(holder: { timeZone?: string } | null | undefined): string {
  return holder?.timeZone ?? DEFAULT_ZONE;
}

/** Such as "India time" or "New York time". */
export function zoneLabel(zone: string): string {
  return `${zone === DEFAULT_ZONE ? 'India' : zone.replace(/.*\//, '').replace(/_/g, ' ')} time`;
}

function formatsFor(options: Intl.DateTimeFormatOptions): (zone: string) => Intl.DateTimeFormat {
  const made = new Map<string, Intl.DateTimeFormat>();
  return (timeZone) => {
    const format = made.get(timeZone) ?? new Intl.DateTimeFormat('en-IN', { ...options, timeZone });
    made.set(timeZone, format);
    return format;
  };
}

const TWO = '2-digit';
const fieldFormat = formatsFor({
  year: 'numeric',
  month: TWO,
  day: TWO,
  hour: TWO,
  minute: TWO,
  hourCycle: 'h23',
});

/** The value that a `datetime-local` field needs to show this instant. */
export function toLocalField(instant: Instant, zone: string): string {
  const parts: Record<string, string> = {};
  for (const { type, value } of fieldFormat(zone).formatToParts(new Date(instant))) parts[type] = value;
  return `${parts.year?.padStart(4, '0')}-${parts.month}-${parts.day}T${parts.hour}:${parts.minute}`;
}

/** As YYYY-MM-DD. */
export function localDay(instant: Instant, zone: string): string {
  return toLocalField(instant, zone).slice(0, 10);
}

function formatter(options: Intl.DateTimeFormatOptions): (instant: Instant, zone?: string) => string {
  const formatIn = formatsFor(options);
  return (instant, zone = DEFAULT_ZONE) => formatIn(zone).format(new Date(instant));
}

export const formatDate = formatter({ day: 'numeric', month: 'short', year: 'numeric' });
export const formatShortDate = formatter({ day: 'numeric', month: 'short' });
export const formatTime = formatter({ hour: 'numeric', minute: TWO });

export function formatDateTime(instant: Instant, zone?: string): string {
  return `${formatDate(instant, zone)}, ${formatTime(instant, zone)}`;
}

/** Like `formatSpan`, but with no times when it runs from the start of a day to the end of one. */
export function formatLeaveSpan(start: Instant, end: Instant, zone = DEFAULT_ZONE): string {
  if (!toLocalField(start, zone).endsWith('00:00') || !/(23:59|00:00)$/.test(toLocalField(end, zone)))
    return formatSpan(start, end, zone);
  const [first, last] = [formatDate(start, zone), formatDate(+new Date(end) - 1, zone)];
  return first === last ? first : `${first} – ${last}`;
}

/** A start and an end, naming the second day only when it differs. */
export function formatSpan(start: Instant, end: Instant, zone = DEFAULT_ZONE): string {
  const format = localDay(start, zone) === localDay(end, zone) ? formatTime : formatDateTime;
  return `${formatDateTime(start, zone)} – ${format(end, zone)}`;
}
