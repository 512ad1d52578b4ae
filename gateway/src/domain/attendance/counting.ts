import { type DateRange, percentageOf, startOfIndiaDay, startOfNextIndiaDay } from '@haazir/schema';
import { execute, type Sql, sql } from '../../db/sql';
import type { Context } from '../core/context';

// The one calculation. Every figure on a screen, in a call or in a file comes from the fragments here.

/** Whether session `s` counts: it has started, and was not ended before it began. */
export function isHeld(now: Date): Sql {
  return sql`(s.start_time <= ${now} and (s.ended_at is null or s.ended_at >= s.start_time))`;
}

/** Whether mark `m` counts as attending. */
export const isAttended = sql`m.status in ('present', 'late')`;

/** Whether session `s` is held, and starts within the India days of the range. */
export function isHeldWithin({ from, to }: DateRange, now: Date): Sql {
  return sql`${isHeld(now)}
    ${from ? sql`and s.start_time >= ${startOfIndiaDay(from)}` : sql``}
    ${to ? sql`and s.start_time < ${startOfNextIndiaDay(to)}` : sql``}`;
}

/** A place is one approved student at one held session. `which` is a condition on enrolment `e`. */
export function places(which: Sql, range: DateRange, now: Date): Sql {
  return sql`
    select e.id as enrollment_id, s.id as session_id, m.status, m.marked_at,
           coalesce(${isAttended}, false) as attended,
           m.status is distinct from 'excused' as counted
    from enrollment e
    join attendance_session s on s.class_id = e.class_id and ${isHeldWithin(range, now)}
    left join mark m on m.session_id = s.id and m.student_id = e.student_id
    where e.status = 'approved' and ${which}`;
}

export interface Figures {
  attendedSessions: number;
  totalSessions: number;
  percentage: number;
}

export function figuresOf(attendedSessions: number, totalSessions: number): Figures {
  return { attendedSessions, totalSessions, percentage: percentageOf(attendedSessions, totalSessions) };
}

export type Tally = (enrollmentId: string) => Figures;

/** The figures of each enrolment `e` that meets the condition. One with no places has 0 of 0. */
export async function tally({ em, clock }: Context, which: Sql, range: DateRange = {}): Promise<Tally> {
  const rows = await execute<{ id: string; attended: number; total: number }>(
    em,
    sql`select enrollment_id as id, count(*) filter (where attended)::int as attended,
               count(*) filter (where counted)::int as total
        from (${places(which, range, clock.now())}) place group by enrollment_id`,
  );
  const figures = new Map(rows.map(({ id, attended, total }) => [id, figuresOf(attended, total)]));
  return (enrollmentId) => figures.get(enrollmentId) ?? figuresOf(0, 0);
}
