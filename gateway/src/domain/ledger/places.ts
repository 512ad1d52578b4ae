import { addDays, type DateRange, LEAVE_KINDS } from '@haazir/schema';
import { type Sql, sql } from '../../db/sql';
import { hasFigures, isOnDayOfSpans, termZone } from './spans';

// The one calculation. Every figure on a screen, in a call or in a file comes from the fragments here.
// A place is one student at one session that counts for them.
// `offset 0` has a subquery run by its index for each row before it. The planner would rather scan every mark there is.

/** Whether session `s` has started, and was not ended before it began. */
export function isHeld(now: Date): Sql {
  return sql`(s.start_time <= ${now} and (s.ended_at is null or s.ended_at >= s.start_time))`;
}

/** A session that was taken in a lecture stands at the lecture's time, which is on the same day. */
export const standsAt = sql`coalesce(s.lecture_start, s.start_time)`;

/** Whether mark `m` says that the student was in the room. */
export const isAttended = sql`m.status in ('present', 'late')`;

/** Whether session `s` is held, and starts within the local days of the range. */
export function isHeldWithin({ from, to }: DateRange, now: Date, zone: Sql | string = sql`e.zone`): Sql {
  return sql`${isHeld(now)}
    ${from ? sql`and s.start_time >= ${from}::timestamp at time zone ${zone}` : sql``}
    ${to ? sql`and s.start_time < ${addDays(to, 1)}::timestamp at time zone ${zone}` : sql``}`;
}

/** The enrolments `e` that meet the condition and have figures, each with where its counting starts. */
export function countedEnrollments(which: Sql): Sql {
  // Figures that were brought forward in one class stand in for the sessions of the others that the student was moved between.
  const covered = sql`case when e.moved_at is null then e.brought_until else (select max(brought_until) from enrollment o
    where o.student_id = e.student_id and coalesce(o.moved_to_id, o.id) = coalesce(e.moved_to_id, e.id)) end`;
  return sql`(
    select e.id, e.class_id, e.student_id, c.term_id, e.brought_until, e.brought_total, e.brought_attended,
      e.spans, e.spans <> '{(,)}' as has_gaps, e.moved_to_id, e.moved_at, t.weigh_by_periods is true as weighed, ${termZone} as zone,
      case when t.closed_at is null then t.college_id else t.id end as leave_holder_id,
      greatest(${covered}, e.first_counted_day::timestamp at time zone ${termZone}, '-infinity') as starts_from,
      case when t.count_start = 'enrollment' and e.first_counted_day is null and lower_inf(e.spans)
        then e.created_at else '-infinity' end as joined
    from enrollment e join class c on c.id = e.class_id left join term t on t.id = c.term_id
    where ${hasFigures} and ${which})`;
}

/** A session that lies within the spans counts. On the day of a change, so does any other that the student attended. */
const isWithinSpans = sql`(not e.has_gaps
  or (s.start_time <@ e.spans and tstzrange(s.start_time, greatest(s.start_time, coalesce(s.ended_at, s.end_time))) <@ e.spans)
  or (${isOnDayOfSpans(sql`s.start_time`, sql`e.zone`)}
    and exists (select from mark m where session_id = s.id and student_id = e.student_id and ${isAttended} offset 0)))`;

/** Whether session `s` counts for the counted enrolment `e`. One that was running when the student joined does. */
const isCounted = sql`(s.start_time >= e.starts_from and (s.start_time >= e.joined or coalesce(s.ended_at, s.end_time) > e.joined) and ${isWithinSpans})`;

export const weight = sql`case when e.weighed then s.periods else 1 end`;

/** The held sessions `s` of `e`'s class that meet the condition. */
export function sessions(range: DateRange, now: Date, condition = sql`true`): Sql {
  return sql`lateral (select * from attendance_session s where s.class_id = e.class_id and ${isHeldWithin(range, now)} and ${condition} offset 0) s`;
}

/** The marks `m` of session `s` that meet the condition. A mark of absent is the same as none. */
export function marks(condition: Sql): Sql {
  return sql`lateral (select * from mark where session_id = s.id and status <> 'absent' and ${condition} offset 0) m`;
}

export const ownMark = marks(sql`student_id = e.student_id`);
/** An open term follows its college's leave, and a closed one its own copy. */
const approvedLeave = sql`(select student_id, college_id as holder_id, kind, start_time, end_time from leave_request where state = 'approved'
  union all select student_id, term_id, kind, start_time, end_time from closed_term_leave)`;
const isOwnLeave = sql`l.student_id = e.student_id and l.holder_id = e.leave_holder_id`;
const isCovered = sql`${standsAt} >= l.start_time and ${standsAt} < l.end_time`;
/** True wherever `isCovered` is, and the index of sessions can find it. */
const isNearLeave = sql`s.start_time between l.start_time - interval '2 days' and l.end_time + interval '2 days'`;
const leavePrecedence = sql`array_position(${[...LEAVE_KINDS]}::text[], l.kind)`;

/** Every place, with its outcome: its mark, or else its leave, or else absent. */
export function places(which: Sql, range: DateRange, now: Date, only = sql`true`): Sql {
  return sql`(
    select e.id as enrollment_id, e.student_id, e.term_id, s.id as session_id, s.start_time, ${weight} as weight, m.marked_at,
      coalesce(m.status, (select kind from ${approvedLeave} l where ${isOwnLeave} and ${isCovered} order by ${leavePrecedence} limit 1), 'absent') as outcome
    from ${countedEnrollments(which)} e cross join ${sessions(range, now, sql`${only} and ${isCounted}`)} left join ${ownMark} on true)`;
}

/** The places that are marked late, in the terms where so many of those make an absence. */
export function costlyLates(which: Sql, range: DateRange, now: Date): Sql {
  return sql`(select e.class_id, e.student_id from ${countedEnrollments(sql`${which} and t.lates_per_absence > 0`)} e,
    lateral (select session_id from mark where student_id = e.student_id and status = 'late' offset 0) m,
    ${sessions(range, now, sql`s.id = m.session_id and ${isCounted}`)})`;
}

/**
 * A college has millions of places, so `sums.ts` does not list them. It starts from every held session of the class, with
 * its marks, and applies these rows. They take away the sessions that do not count for
 * a student, with their marks, and add leave. The outcome 'held' stands for all places. A test holds the two ways equal.
 */
export function adjustments(which: Sql, range: DateRange, now: Date): Sql {
  // True of few, and quicker to test than where their counting starts.
  const mayNeedSome = sql`(t.count_start = 'enrollment' or num_nonnulls(e.brought_until, e.moved_at, e.first_counted_day) > 0
    or e.spans <> '{(,)}'
    or exists (select from leave_request where student_id = e.student_id and state = 'approved')
    or (t.closed_at is not null and exists (select from closed_term_leave where student_id = e.student_id)))`;
  const start = sql`case when e.has_gaps then 'infinity' else greatest(e.starts_from, e.joined) end`;
  return sql`(
    with few as materialized ${countedEnrollments(sql`${which} and ${mayNeedSome}`)}
    select e.class_id, e.student_id, s.id as session_id, s.start_time, outcome, -${weight} as weight
    from few e, ${sessions(range, now, sql`s.start_time < ${start} and not ${isCounted}`)},
      lateral (select 'held' as outcome union all select status from ${ownMark}) skipped
    where ${start} > '-infinity'
    union all
    (select distinct on (e.id, s.id) e.class_id, e.student_id, s.id, s.start_time, l.kind, ${weight}
     from few e, lateral (select * from ${approvedLeave} l where ${isOwnLeave} offset 0) l,
       ${sessions(range, now, sql`${isNearLeave} and ${isCovered} and ${isCounted}`)}
     where not exists (select from ${ownMark})
     order by e.id, s.id, ${leavePrecedence}))`;
}
