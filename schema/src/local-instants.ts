import { parseDateTime, toZoned } from '@internationalized/date';
import { addDays } from './days';

// The instant at which a zone's clocks show a time. Of one that summer time repeats it is the first, and one that it skips moves on.

/** Reads a `datetime-local` value. One that is empty or unfinished stays as it is, to be refused. */
export function fromLocalField(value: string, zone: string): string {
  if (!/^[12]\d{3}-\d\d-\d\dT\d\d:\d\d/.test(value)) return value;
  return toZoned(parseDateTime(value.slice(0, 16)), zone)
    .toString()
    .replace(/\[.*/, '');
}

const known = new Map<string, number>();

/** `time` is HH:MM. A timetable asks for the same few again and again, so they are remembered. */
export function instantAt(day: string, time: string, zone: string): Date {
  const key = day + time + zone;
  let instant = known.get(key);
  if (instant === undefined) {
    if (known.size > 20_000) known.clear();
    known.set(key, (instant = +parseDateTime(`${day}T${time}`).toDate(zone)));
  }
  return new Date(instant);
}

export function startOfDay(day: string, zone: string): Date {
  return instantAt(day, '00:00', zone);
}

export function startOfNextDay(day: string, zone: string): Date {
  return startOfDay(addDays(day, 1), zone);
}
