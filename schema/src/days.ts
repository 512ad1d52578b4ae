import { DAY } from './limits';
import { formatDate, formatShortDate } from './local-time';

// Calendar days, as YYYY-MM-DD, which need no zone.

export const WEEKDAYS = [
  'Monday',
  'Tuesday',
  'Wednesday',
  'Thursday',
  'Friday',
  'Saturday',
  'Sunday',
] as const;

export function addDays(day: string, count: number): string {
  return new Date(Date.parse(day) + count * DAY).toISOString().slice(0, 10);
}

export function dayBefore(day: string): string {
  return addDays(day, -1);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY;
}

/** From 0, for Monday. */
export function weekdayOf(day: string): number {
  return (new Date(day).getUTCDay() + 6) % 7;
}

export function mondayOf(day: string): string {
  return addDays(day, -weekdayOf(day));
}

export function formatDay(day: string): string {
  return formatDate(day, 'UTC');
}

/** Of a day, such as "May 2030". */
export function formatMonth(day: string): string {
  return new Date(day).toLocaleDateString('en-IN', { month: 'long', year: 'numeric', timeZone: 'UTC' });
}

/** Such as "Monday, 20 May". */
export function formatWeekday(day: string): string {
  return `${WEEKDAYS[weekdayOf(day)]}, ${formatShortDate(day, 'UTC')}`;
}

export function describeDates({ from, to }: { from?: string; to?: string }): string {
  if (from && to) return `${formatDay(from)} to ${formatDay(to)}`;
  return from ? `From ${formatDay(from)}` : to ? `Up to ${formatDay(to)}` : 'All dates';
}

/** Whether a text, such as one from an address, is a date of this millennium as YYYY-MM-DD. */
export function isDay(text: string): boolean {
  return /^2\d{3}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}
