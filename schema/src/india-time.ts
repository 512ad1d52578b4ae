import { DAY, MINUTE } from './limits';

type Instant = Date | string | number;

// India has one zone and no daylight saving, so a fixed offset is exact.
const OFFSET = '+05:30';
const OFFSET_MINUTES = 330;

/** The value that a `datetime-local` field needs to show this instant in India time. */
export function toIndiaField(instant: Instant): string {
  return new Date(new Date(instant).getTime() + OFFSET_MINUTES * MINUTE).toISOString().slice(0, 16);
}

/** Reads a `datetime-local` value as India time. An empty field stays empty. */
export function fromIndiaField(value: string): string {
  return value && `${value.slice(0, 16)}:00${OFFSET}`;
}

/** The India calendar day of an instant, as YYYY-MM-DD. */
export function indiaDay(instant: Instant): string {
  return toIndiaField(instant).slice(0, 10);
}

export function startOfIndiaDay(day: string): Date {
  return new Date(`${day}T00:00:00${OFFSET}`);
}

export function startOfNextIndiaDay(day: string): Date {
  return new Date(startOfIndiaDay(day).getTime() + DAY);
}

export function dayBefore(day: string): string {
  return indiaDay(+startOfIndiaDay(day) - DAY);
}

function formatter(options: Intl.DateTimeFormatOptions): (instant: Instant) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (instant) => {
    format ??= new Intl.DateTimeFormat('en-IN', { ...options, timeZone: 'Asia/Kolkata' });
    return format.format(new Date(instant));
  };
}

export const formatDate = formatter({ day: 'numeric', month: 'short', year: 'numeric' });
export const formatShortDate = formatter({ day: 'numeric', month: 'short' });
export const formatTime = formatter({ hour: 'numeric', minute: '2-digit' });

export function formatDay(day: string): string {
  return formatDate(startOfIndiaDay(day));
}

export function describeDates({ from, to }: { from?: string; to?: string }): string {
  if (from && to) return `${formatDay(from)} to ${formatDay(to)}`;
  return from ? `From ${formatDay(from)}` : to ? `Up to ${formatDay(to)}` : 'All dates';
}

export function formatDateTime(instant: Instant): string {
  return `${formatDate(instant)}, ${formatTime(instant)}`;
}

/** Like `formatSpan`, but with no times when it runs from the start of a day to the end of one. */
export function formatLeaveSpan(start: Instant, end: Instant): string {
  if (!toIndiaField(start).endsWith('00:00') || !/(23:59|00:00)$/.test(toIndiaField(end)))
    return formatSpan(start, end);
  const [first, last] = [formatDate(start), formatDate(+new Date(end) - 1)];
  return first === last ? first : `${first} – ${last}`;
}

/** A start and an end, naming the second day only when it differs. */
export function formatSpan(start: Instant, end: Instant): string {
  const sameDay = indiaDay(start) === indiaDay(end);
  return `${formatDateTime(start)} – ${sameDay ? formatTime(end) : formatDateTime(end)}`;
}
