import { type DateRange, LEAVE_KINDS, startOfIndiaDay, startOfNextIndiaDay } from '@haazir/schema';
import { type Sql, sql } from '../../db/sql';

// The one calculation. Every figure on a screen, in a call or in a file comes from the fragments here.
// A place is one approved student at one session that counts for them.

/** Whether session `s` has started, and was not ended before it began. */
export function isHeld(now: Date): Sql {
  return sql`(s.start_time <= ${now} and (s.ended_at is null or s.ended_at >= s.start_time))`;
}

/** Whether mark `m` says that the student was in the room. */
export const isAttended = sql`m.status in ('present', 'late')`;

/** Whether session `s` is held, and starts within the India days of the range. */
export function isHeldWithin({ from, to }: DateRange, now: Date): Sql {
  return sql`${isHeld(now)}
    ${from ? sql`and s.start_time >= ${startOfIndiaDay(from)}` : sql``}
    ${to ? sql`and s.start_time < ${startOfNextIndiaDay(to)}` : sql``}`;
}

/** The approved enrolments `e` that meet the condition, each with where its counting starts. */
export function countedEnrollments(which: Sql): Sql {
  return sql`(
    select e.id, e.class_id, e.student_id, c.college_id, e.brought_until, e.brought_total, e.brought_attended,
      k.weigh_by_periods is true as weighed,
      greatest(e.brought_until, e.counts_from::timestamp at time zone interval '+05:30', '-infinity') as starts_from,
      case when k.count_from = 'enrollment' and e.counts_from is null then e.created_at else '-infinity' end as joined
    from enrollment e join class c on c.id = e.class_id left join college k on k.id = c.college_id
    where e.status = 'approved' and ${which})`;
}

/** Whether session `s` counts for the counted enrolment `e`. One that was running when the student joined does. */
export function countsFor(range: DateRange, now: Date): Sql {
  return sql`s.class_id = e.class_id and ${isHeldWithin(range, now)} and s.start_time >= e.starts_from
    and (s.start_time >= e.joined or coalesce(s.ended_at, s.end_time) > e.joined)`;
}

/** How many times session `s` counts for the counted enrolment `e`. */
export const weight = sql`case when e.weighed then s.periods else 1 end`;

/**
 * The outcome of every place that is not a plain absence: its mark, or else its leave. Absences are left out, so that
 * a whole college is summed from what is stored, without pairing each student with each session.
 */
export function outcomes(which: Sql, range: DateRange, now: Date): Sql {
  const isMarked = sql`m.session_id = s.id and m.student_id = e.student_id and m.status <> 'absent'`;
  return sql`(
    select e.id as enrollment_id, s.id as session_id, s.start_time, ${weight} as weight, m.status as outcome, m.marked_at
    from ${countedEnrollments(which)} e
    join attendance_session s on ${countsFor(range, now)}
    join mark m on ${isMarked}
    union all
    (select distinct on (e.id, s.id) e.id, s.id, s.start_time, ${weight}, l.kind, null::timestamptz
    from ${countedEnrollments(which)} e
    join leave_request l on l.student_id = e.student_id and l.college_id = e.college_id and l.state = 'approved'
    join attendance_session s on ${countsFor(range, now)} and s.start_time >= l.start_time and s.start_time < l.end_time
    where not exists (select from mark m where ${isMarked})
    order by e.id, s.id, array_position(${[...LEAVE_KINDS]}::text[], l.kind)))`;
}

/** Every place, without its outcome. */
export function seats(which: Sql, range: DateRange, now: Date): Sql {
  return sql`(
    select e.id as enrollment_id, e.college_id, s.id as session_id, s.start_time, ${weight} as weight
    from ${countedEnrollments(which)} e join attendance_session s on ${countsFor(range, now)})`;
}

/** Every place, with its outcome. */
export function places(which: Sql, range: DateRange, now: Date): Sql {
  return sql`(
    select seat.*, coalesce(o.outcome, 'absent') as outcome, o.marked_at
    from ${seats(which, range, now)} seat
    left join ${outcomes(which, range, now)} o using (enrollment_id, session_id))`;
}
