import { AttendanceSession } from '../../db/entities/attendance-session';
import { findByIds } from '../../db/find-by-sql';
import { execute, type Sql, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { isHeld, places } from '../ledger/places';
import { isOpen } from '../ledger/session-timing';
import { announce, sessionInEvents, studentsInEvents } from '../outbox/announce';

export const SESSIONS_A_STEP = 20;

export function outcomesAt({ em, clock }: Context, session: AttendanceSession, which = sql`true`) {
  return execute<{ studentId: string; outcome: string }>(
    em,
    sql`select student_id as "studentId", outcome
        from ${places(sql`e.class_id = ${session.class.id} and ${which}`, {}, clock.now(), sql`s.id = ${session.id}`)} place`,
  );
}

/** Announces some of the watched sessions `s` that meet the condition and are over. Gives how many. */
export async function announceEnds(context: Context, which: Sql = sql`true`): Promise<number> {
  const { em, clock } = context;
  await em.flush();
  const ended = await execute<{ id: string }>(
    em,
    sql`update session_watch set end_announced = true where session_id in (
          select session_id from session_watch w join attendance_session s on s.id = session_id
          where not end_announced and ${which} and ${isHeld(clock.now())} and not ${isOpen(clock.now())}
          limit ${SESSIONS_A_STEP} for update of w skip locked)
        returning session_id as id`,
  );
  const sessions = await findByIds(
    em,
    AttendanceSession,
    ended.map(({ id }) => id),
  );
  for (const session of sessions.values()) {
    const collegeId = session.class.college?.id ?? '';
    await announce(context, collegeId, 'session.ended', async () => {
      const outcomes = await outcomesAt(context, session);
      const students = await studentsInEvents(
        context,
        collegeId,
        outcomes.map(({ studentId }) => studentId),
      );
      const roster = outcomes.map(({ studentId, outcome }) => ({
        student: students.get(studentId),
        outcome,
      }));
      return [{ ...sessionInEvents(session), roster }];
    });
  }
  return ended.length;
}
