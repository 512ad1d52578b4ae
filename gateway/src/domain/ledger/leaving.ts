import { formatDate, zoneOf } from '@haazir/schema';
import { execute, Sql, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { topics } from '../core/topics';
import { changeFigures, type FigureChange } from './gate';
import { hasFigures, spanBefore, spanSince } from './spans';

/** A condition on enrolment `e`: one of these students', in an open term of the college. */
function inOpenTerms(collegeId: string, studentIds: string[]): Sql {
  return sql`e.student_id = any(${studentIds}) and e.class_id in (
    select c.id from class c join term t on t.id = c.term_id where t.college_id = ${collegeId} and t.closed_at is null)`;
}

interface Dated {
  collegeId: string;
  studentIds: string[];
  at: Date;
  reason?: string;
}

async function changeRosters(
  context: Context,
  what: string,
  { at, reason }: Dated,
  which: Sql,
  statements: Sql[],
): Promise<void> {
  const classes = await execute<{ id: string; termId: string }>(
    context.em,
    sql`select id, term_id as "termId" from class where id in (select class_id from enrollment e where ${which})`,
  );
  const change: FigureChange = {
    what: `${what}, ${formatDate(at, zoneOf(context.actor))}`,
    reaches: classes.map(({ termId }) => ({ termId, from: at })),
    action: null,
    reason,
    topics: classes.map(({ id }) => topics.roster(id)),
  };
  await changeFigures(context, change, async () => {
    for (const statement of statements) await execute(context.em, statement);
  });
}

/** Takes students off every roster of the college from this moment, and drops their requests to join. */
export function endEnrollments(context: Context, dated: Dated): Promise<void> {
  const { collegeId, studentIds, at } = dated;
  const theirs = inOpenTerms(collegeId, studentIds);
  return changeRosters(context, 'Left the college', dated, theirs, [
    sql`delete from enrollment e where ${theirs} and status = 'pending' and removed_at is null`,
    sql`update enrollment e set spans = case when ${hasFigures} then spans * ${spanBefore(at)} else spans end, status = 'removed',
          ended_by_leaving = ended_by_leaving or status = 'approved', removed_at = coalesce(removed_at, ${context.clock.now()})
        where ${theirs}`,
    sql`update user_account set left_at = ${at} where id = any(${studentIds})`,
  ]);
}

/** Puts them back from this moment. The time away stays uncounted. */
export function resumeEnrollments(context: Context, dated: Dated): Promise<void> {
  const { collegeId, studentIds, at } = dated;
  const theirs = sql`${inOpenTerms(collegeId, studentIds)} and ended_by_leaving`;
  // No day may fall both to this class and to one that they were moved from.
  const elsewhere = sql`coalesce((select range_agg(spans) from enrollment where moved_to_id = e.id), '{}')`;
  return changeRosters(context, 'Back in the college', dated, theirs, [
    sql`update enrollment e set spans = spans + (${spanSince(at)} - ${elsewhere}), status = 'approved', removed_at = null, ended_by_leaving = false
        where ${theirs}`,
    sql`update user_account set left_at = null where id = any(${studentIds})`,
  ]);
}
