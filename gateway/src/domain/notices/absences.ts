import { className, DAY, formatDateTime, MINUTE, zoneOf } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { findByIds } from '../../db/find-by-sql';
import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { notify } from '../outbox/notify';
import { outcomesAt, SESSIONS_A_STEP } from '../sessions/announce-end';

/** Longer than a session can be reopened or a waiting scan redeemed, and time for the professor to mend a slip. */
const SETTLES_AFTER = 20 * MINUTE;
/** A professor who enters a month's paper sends no flood. */
const NEWS_FOR = 3 * DAY;

async function tellOf(context: Context, session: AttendanceSession): Promise<void> {
  const { id, class: taught, startTime, fromPaper } = session;
  if (+context.clock.now() - +startTime > NEWS_FOR) return;
  // One that nobody marked was most likely started by mistake.
  const marks = await execute<object>(context.em, sql`select from mark where session_id = ${id} limit 1`);
  if (marks.length === 0 && !fromPaper) return;
  const absentees = (await outcomesAt(context, session)).filter(({ outcome }) => outcome === 'absent');
  const notice = {
    about: id,
    title: `Marked absent: ${className(taught)}`,
    text: formatDateTime(session.lectureStart ?? startTime, zoneOf(taught.term)),
    path: `/student/classes/${taught.id}/attendance`,
  };
  await notify(
    context,
    'absent',
    absentees.map(({ studentId }) => ({ userId: studentId, ...notice })),
  );
}

/** Tells the absentees of some of the watched sessions that have settled. Gives how many sessions. */
export async function tellAbsentees(context: Context): Promise<number> {
  const { em, clock } = context;
  const settled = await execute<{ id: string }>(
    em,
    sql`delete from session_watch where session_id in (
          select session_id from session_watch w join attendance_session s on s.id = session_id
          where greatest(touched_at, coalesce(ended_at, end_time)) <= ${new Date(+clock.now() - SETTLES_AFTER)}
            and (end_announced or ended_at < start_time)
          limit ${SESSIONS_A_STEP} for update of w skip locked)
        returning session_id as id`,
  );
  for (const session of (
    await findByIds(
      em,
      AttendanceSession,
      settled.map(({ id }) => id),
    )
  ).values())
    await tellOf(context, session);
  return settled.length;
}

export async function isStillAbsent(
  context: Context,
  sessionId: string,
  studentId: string,
): Promise<boolean> {
  const session = await context.em.findOne(AttendanceSession, sessionId);
  const [own] = session ? await outcomesAt(context, session, sql`e.student_id = ${studentId}`) : [];
  return own?.outcome === 'absent';
}
