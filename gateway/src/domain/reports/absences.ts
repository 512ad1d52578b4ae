import { addDays } from '@haazir/schema';
import { execute, type Sql, sql } from '../../db/sql';
import type { ActorContext } from '../core/context';
import { places, standsAt } from '../ledger/places';
import { isOpen } from '../ledger/session-timing';

/** One student's day. A session that is still running is not missed yet, and one covered by leave or an excuse is neither. */
export interface DayOfStudent {
  studentId: string;
  day: string;
  attended: number;
  missed: number;
  /** The subjects that they missed after they had come. */
  skipped: string[];
}

/** Latest first. `classes` is a condition on class `c`. */
export function daysOfStudents(
  context: ActorContext,
  classes: Sql,
  studentIds: string[],
  from: string,
  to: string,
) {
  const now = context.clock.now();
  const which = sql`e.student_id = any(${studentIds}::uuid[]) and ${classes}`;
  return execute<DayOfStudent>(
    context.em,
    sql`select student_id as "studentId", to_char(day, 'YYYY-MM-DD') as day,
          count(*) filter (where came)::int as attended, count(*) filter (where missed)::int as missed,
          coalesce(array_agg(subject_code order by at) filter (where missed and at > first_came), '{}') as skipped
        from (select *, min(at) filter (where came) over (partition by student_id, day) as first_came from (
          select student_id, subject_code, ${standsAt} as at, (s.start_time at time zone ${context.actor.timeZone})::date as day,
            outcome in ('present', 'late') as came, outcome = 'absent' and not ${isOpen(now)} as missed
          from ${places(which, { from, to }, now)} place join attendance_session s on s.id = session_id join class c on c.id = s.class_id) each) each
        group by student_id, each.day order by each.day desc`,
  );
}

/** The days before, in steps. Most students came the day before, so each step asks about fewer of them. */
const STEPS_BACK = [1, 3, 7, 45];

/** For each student, how many days running they have missed everything, up to and including the day given. */
export async function runsOfAbsence(
  context: ActorContext,
  classes: Sql,
  studentIds: string[],
  lastDay: string,
  onLastDay: DayOfStudent[],
): Promise<Map<string, { days: number; since: string }>> {
  const runs = new Map<string, { days: number; since: string }>();
  const unbroken = new Set(studentIds);
  function follow(days: DayOfStudent[]) {
    for (const { studentId, day, attended, missed } of days) {
      if (attended > 0) unbroken.delete(studentId);
      else if (missed > 0 && unbroken.has(studentId))
        runs.set(studentId, { days: (runs.get(studentId)?.days ?? 0) + 1, since: day });
    }
  }
  follow(onLastDay);
  for (const [index, back] of STEPS_BACK.entries()) {
    const to = addDays(lastDay, -1 - (STEPS_BACK[index - 1] ?? 0));
    if (unbroken.size > 0)
      follow(await daysOfStudents(context, classes, [...unbroken], addDays(lastDay, -back), to));
  }
  return runs;
}
