import { DateRange, localDay, startOfDay, startOfNextDay, zoneOf } from '@haazir/schema';
import { Term } from '../../db/entities/term';

/** The moment that figures over these dates are true for. */
export function asOfRange({ to }: DateRange, now: Date, term?: Term | null, zone = zoneOf(term)): Date {
  const latest = term?.closedAt ?? now;
  return to ? new Date(Math.min(+latest, +startOfNextDay(to, zone) - 1)) : latest;
}

/** The last day that figures brought forward cover. */
export function broughtDay(until: Date | null, zone: string): string | null {
  return until && localDay(+until - 1, zone);
}

/** Whether the dates reach figures that were brought forward until this moment, and whether they would split them. */
export function broughtWithin(
  { from, to }: DateRange,
  zone: string,
): (until: Date) => 'none' | 'whole' | 'split' {
  const [start, end] = [from && startOfDay(from, zone), to && startOfNextDay(to, zone)];
  // Nobody knows on which days those sessions fell, so they count whole or not at all.
  return (until) => (start && start >= until ? 'none' : start || (end && end < until) ? 'split' : 'whole');
}
