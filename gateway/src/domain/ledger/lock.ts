import { formatDateTime, formatDay, indiaDay } from '@haazir/schema';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import type { Class } from '../../db/entities/class';
import type { College } from '../../db/entities/college';
import { execute, executeOne, sql, type Sql } from '../../db/sql';
import { audit } from '../core/audit';
import type { ActorContext, Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { countedEnrollments, places } from './places';

/** A change to figures, described for the audit trail in case it is an override. */
interface Change {
  what: string;
  reason?: string;
  class?: Class;
  person?: { id: string; name: string };
}

/** The last locked day. Until the transaction ends the lock cannot move, so no change slips past one being set. */
async function holdLock({ em }: Context, collegeId: string): Promise<string | null> {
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

/** Refuses a change that reaches back to a locked day, unless an admin of that college gives a reason. */
export async function passLock(
  context: ActorContext,
  collegeId: string | null | undefined,
  reach: Date,
  { what, reason, ...about }: Change,
): Promise<void> {
  if (!collegeId) return;
  const lockedThrough = await holdLock(context, collegeId);
  if (!lockedThrough || !isLocked({ lockedThrough }, reach)) return;

  const { role, collegeId: own } = context.actor;
  if (role !== 'college_admin' || own !== collegeId)
    throw new DomainError(
      'LOCKED',
      `${lockedMessage(lockedThrough)} Only an admin of the class's college can change those days.`,
    );
  if (!reason)
    throw new DomainError('LOCKED', `${lockedMessage(lockedThrough)} Give a reason to override the lock.`, {
      field: 'reason',
    });
  audit(context, 'lock.overridden', { ...about, newValue: what, reason });
}

export function passSessionLock(
  context: ActorContext,
  session: Pick<AttendanceSession, 'class' | 'startTime'>,
  what: string,
  reason?: string,
): Promise<void> {
  return passLock(context, session.class.college?.id, session.startTime, {
    what: `${what}, ${formatDateTime(session.startTime)}`,
    reason,
    class: session.class,
  });
}

/** For a change that takes away, or moves, all the figures of the enrolments `e` that meet the condition. */
export async function passEnrollmentsLock(context: ActorContext, which: Sql, change: Change): Promise<void> {
  const reaches = await execute<{ collegeId: string | null; reach: Date }>(
    context.em,
    sql`
      select college_id as "collegeId", min(start_time) as reach from (
        select college_id, start_time from ${places(which, {}, context.clock.now())} place
        union all select college_id, 'epoch' from ${countedEnrollments(which)} e where brought_total > 0) counted
      group by 1 order by 1`,
  );
  for (const { collegeId, reach } of reaches) await passLock(context, collegeId, reach, change);
}

/** Someone approved after a lock is counted from the day after it, so that the locked days' figures stay as they were. */
export async function countFromAfterLock(context: Context, enrollmentIds: string[]): Promise<void> {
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
