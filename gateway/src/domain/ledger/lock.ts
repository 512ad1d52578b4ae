import { formatDay, indiaDay } from '@haazir/schema';
import type { College } from '../../db/entities/college';
import { execute, executeOne, sql, type Sql } from '../../db/sql';
import type { Context } from '../core/context';
import { countedEnrollments, places } from './places';

/** The last locked day. Until the transaction ends the lock cannot move, so no change slips past one being set. */
export async function holdLock({ em }: Context, collegeId: string): Promise<string | null> {
  const { day } = await executeOne<{ day: string | null }>(
    em,
    sql`select to_char(locked_through, 'YYYY-MM-DD') as day from college where id = ${collegeId} for share`,
  );
  return day;
}

export function isLocked(college: Pick<College, 'lockedThrough'> | null, moment: Date): boolean {
  return indiaDay(moment) <= (college?.lockedThrough ?? '');
}

export function lockedMessage(day: string): string {
  return `Attendance is locked through ${formatDay(day)}.`;
}

/** The figures that a change can alter: a college's from a moment on, or all those of the enrolments `e` that meet a condition. */
export type Reach = Since | { enrollments: Sql };

interface Since {
  collegeId: string | null | undefined;
  from: Date;
}

function firstPlaces({ em, clock }: Context, which: Sql): Promise<Since[]> {
  return execute<Since>(
    em,
    sql`
      select college_id as "collegeId", min(start_time) as "from" from (
        select college_id, start_time from ${places(which, {}, clock.now())} place
        union all select college_id, 'epoch' from ${countedEnrollments(which)} e where brought_total > 0) counted
      group by 1 order by 1`,
  );
}

/** The colleges whose locked days are within reach, each with its last locked day. */
export async function locksWithin(context: Context, reaches: Reach[]): Promise<Map<string, string>> {
  const locks = new Map<string, string>();
  for (const reach of reaches)
    for (const { collegeId, from } of 'enrollments' in reach
      ? await firstPlaces(context, reach.enrollments)
      : [reach]) {
      if (!collegeId) continue;
      const lockedThrough = await holdLock(context, collegeId);
      if (lockedThrough && isLocked({ lockedThrough }, from)) locks.set(collegeId, lockedThrough);
    }
  return locks;
}
