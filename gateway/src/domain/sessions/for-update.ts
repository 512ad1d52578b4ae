import { AttendanceSession } from '../../db/entities/attendance-session';
import type { Class } from '../../db/entities/class';
import { findBySql } from '../../db/find-by-sql';
import { sql } from '../../db/sql';
import { archived, findSession, lockClassForUpdate } from '../access/classes';
import { refuseOutsideOwnDays } from '../access/substitutes';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { stateOf } from '../ledger/session-timing';
import { lockTaughtTogether } from '../timetable/for-update';

/** Takes the class's turn, for a change to its sessions that everyone in it should hear of. */
export async function lockSessionsOf(context: ActorContext, classId: string): Promise<Class> {
  context.events.publish(topics.class(classId));
  await lockTaughtTogether(context, sql`select ${classId}::uuid`);
  return lockClassForUpdate(context, classId);
}

export async function lockSessionForUpdate(
  context: ActorContext,
  sessionId: string,
): Promise<AttendanceSession> {
  await lockTaughtTogether(context, sql`select class_id from attendance_session where id = ${sessionId}`);
  const session = await findSession(context, sessionId);
  if (session.class.archivedAt) throw archived(session.class);
  await refuseOutsideOwnDays(context, session);
  context.events.publish(topics.class(session.class.id));
  return session;
}

export async function lockOpenSessionForUpdate(
  context: ActorContext,
  sessionId: string,
): Promise<AttendanceSession> {
  const session = await lockSessionForUpdate(context, sessionId);
  if (stateOf(session, context.clock.now()) === 'open') return session;
  throw new DomainError('SESSION_ENDED', 'This session has ended, and can no longer be edited.');
}

/** The session, and then those behind the same QR, which open, close and change their codes with it. */
export async function withItsHall(
  context: ActorContext,
  session: AttendanceSession,
): Promise<AttendanceSession[]> {
  const others = await findBySql(
    context.em,
    AttendanceSession,
    sql`select * from attendance_session where handle = ${session.handle} and id <> ${session.id} and start_time = ${session.startTime} order by class_id`,
  );
  const hall = [session, ...others.filter((other) => !other.class.archivedAt)];
  for (const each of hall) context.events.publish(topics.class(each.class.id));
  return hall;
}
