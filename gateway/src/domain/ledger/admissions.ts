import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { topics } from '../core/topics';
import { changeFigures } from './gate';
import { releaseHeldScans } from './held-scans';
import { holdLock } from './lock';
import { countedEnrollments, places } from './places';

export interface Admitted {
  id: string;
  classId: string;
  studentId: string;
}

/** Someone approved after a lock is counted from the day after it, so that the locked days' figures stay as they were. */
async function countFromAfterLock(context: Context, enrollmentIds: string[]): Promise<void> {
  const which = sql`e.id = any(${enrollmentIds})`;
  const colleges = await execute<{ id: string }>(
    context.em,
    sql`select distinct college_id as id from ${countedEnrollments(which)} e where college_id is not null order by 1`,
  );
  for (const { id } of colleges) {
    const to = await holdLock(context, id);
    if (!to) continue;
    await execute(
      context.em,
      sql`update enrollment set first_counted_day = ${to}::date + 1
        where id in (select enrollment_id from ${places(which, { to }, context.clock.now())} place where college_id = ${id})`,
    );
  }
}

/**
 * For a write that may approve enrolments, and returns those that it changed. Their held scans become marks, and locked
 * days stay as they were. Only someone who returns with figures brought forward has a lock to pass.
 */
export function admitStudents(
  context: Context,
  write: () => Promise<Admitted[]>,
  reason?: string,
): Promise<string[]> {
  const change = { what: 'Student added again', action: null, reason };
  return changeFigures(context, { ...change, reaches: [], topics: [] }, async () => {
    const admitted = await write();
    const ids = admitted.map(({ id }) => id);
    if (ids.length === 0) return ids;
    await countFromAfterLock(context, ids);
    await changeFigures(
      context,
      {
        ...change,
        reaches: [{ enrollments: sql`e.id = any(${ids}) and e.brought_total > 0` }],
        topics: admitted.flatMap(({ classId, studentId }) => [
          topics.roster(classId),
          topics.person(studentId),
        ]),
      },
      () => releaseHeldScans(context, ids),
    );
    return ids;
  });
}
