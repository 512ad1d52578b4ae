import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { topics } from '../core/topics';
import { changeFigures } from './gate';
import { releaseHeldScans } from './held-scans';
import { holdTerms } from './lock';
import { countedEnrollments, places } from './places';
import { spanSince } from './spans';

export interface Admitted {
  id: string;
  classId: string;
  studentId: string;
}

/** Someone approved after a lock is counted from the day after it, so that the locked days' figures stay as they were. */
async function countFromAfterLock(context: Context, enrollmentIds: string[]): Promise<void> {
  const terms = await execute<{ id: string }>(
    context.em,
    sql`select distinct term_id as id from ${countedEnrollments(sql`e.id = any(${enrollmentIds})`)} e where term_id is not null`,
  );
  const newcomers = sql`e.id = any(${enrollmentIds}) and upper_inf(e.spans)`;
  for (const { id, lockedThrough: to } of await holdTerms(
    context,
    terms.map((term) => term.id),
  ))
    if (to)
      await execute(
        context.em,
        sql`update enrollment set first_counted_day = ${to}::date + 1
          where id in (select enrollment_id from ${places(newcomers, { to }, context.clock.now())} place where term_id = ${id})`,
      );
}

/** Someone who had been moved out, or had left, is back from now. Gives those whose earlier figures thereby leave another class's. */
async function openNewSpans({ em, clock }: Context, enrollmentIds: string[]): Promise<string[]> {
  const returned = await execute<{ id: string; wasMoved: boolean }>(
    em,
    sql`update enrollment e set spans = e.spans + ${spanSince(clock.now())}, moved_to_id = null, ended_by_leaving = false
        from enrollment was where was.id = e.id and e.id = any(${enrollmentIds}) and e.status = 'approved' and not upper_inf(e.spans)
        returning e.id, was.moved_to_id is not null as "wasMoved"`,
  );
  return returned.filter(({ wasMoved }) => wasMoved).map(({ id }) => id);
}

/**
 * For a write that may approve enrolments, and returns those that it changed. Their held scans become marks, and locked
 * days stay as they were. Only someone who returns with figures brought forward, or to a class that they were moved from, has a lock to pass.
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
    const regrouped = await openNewSpans(context, ids);
    await changeFigures(
      context,
      {
        ...change,
        reaches: [
          {
            enrollments: sql`e.id = any(${ids}) and e.status = 'approved' and (e.brought_total > 0 or e.id = any(${regrouped}))`,
          },
        ],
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
