import { DEFAULT_ZONE, localDay, startOfDay, zoneOf } from '@haazir/schema';
import { Sql, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { refuseInvalid } from '../core/domain-error';

// An enrolment's `spans` are the stretches of time in which the student was in the class: all of time, until they are
// moved or leave. One whose last span is over has *ended*. It is off the roster, with the status 'removed', and still
// counts. One that was removed outright has no end, and counts nowhere. `moved_to_id` names the enrolment whose figures
// include an ended one's. It is always the latest, so a chain of moves is one step long.

/** Whether enrolment `e` has figures. */
export const hasFigures = sql`(e.status = 'approved' or not upper_inf(e.spans))`;

/** When enrolment `e` ended. Null when it has not. */
export const endOfSpans = sql`case when isempty(e.spans) then 'epoch' else upper(e.spans) end`;

/** Widens a condition on `e` to the enrolments whose figures those include. */
export function withEarlierClasses(which: Sql): Sql {
  return sql`e.id = any(array(select unnest(array[e.id, o.id]) from enrollment e left join enrollment o on o.moved_to_id = e.id where ${which}))`;
}

export function spanBefore(moment: Date | Sql): Sql {
  return sql`tstzmultirange(tstzrange(null, ${moment}))`;
}

export function spanSince(moment: Date | Sql): Sql {
  return sql`tstzmultirange(tstzrange(${moment}, null))`;
}

/** That of term `t`, which a class with no college lacks. */
export const termZone = new Sql(`coalesce(t.time_zone, '${DEFAULT_ZONE}')`, []);

/** That of enrolment `e`'s class. */
const enrollmentZone = sql`(select ${termZone} from class c left join term t on t.id = c.term_id where c.id = e.class_id)`;

/** Whether `e` was in the class at some moment of the local day on which a session starts, or as that day began. */
export function isOnDayOfSpans(startTime: Date | Sql, zone = enrollmentZone): Sql {
  const day = sql`date_trunc('day', ${startTime}::timestamptz at time zone ${zone})`;
  return sql`e.spans && tstzrange((${day} at time zone ${zone}) - interval '1 millisecond', (${day} + interval '1 day') at time zone ${zone})`;
}

/** Whether the student of `e` is on the roster of a session that starts then. */
export function isOnRoster(startTime: Date | Sql): Sql {
  return sql`(e.status = 'approved' or (not upper_inf(e.spans) and ${isOnDayOfSpans(startTime)}))`;
}

/** When a change that holds from this day takes effect. One from today leaves this morning as it was. */
export function momentOf({ actor, clock }: Context, from: string | undefined, field = 'from'): Date {
  const [now, zone] = [clock.now(), zoneOf(actor)];
  if (!from || from === localDay(now, zone)) return now;
  if (from > localDay(now, zone))
    refuseInvalid([{ field, message: 'The day must be today, or one that has passed' }]);
  return startOfDay(from, zone);
}

/** Whether someone who went at this moment is still in a list that runs through the earliest of these days. */
export function isStillListed(
  wentAt: Date | null,
  zone: string,
  ...lastDays: (string | null | undefined)[]
): boolean {
  return !wentAt || lastDays.some((day) => day && day < localDay(wentAt, zone));
}
