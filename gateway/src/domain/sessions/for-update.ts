import type { AttendanceSession } from '../../db/entities/attendance-session';
import type { Class } from '../../db/entities/class';
import { findSession, lockClassForUpdate } from '../access/classes';
import { refuseOutsideCover } from '../access/substitutes';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { stateOf } from '../ledger/session-timing';

/** Takes the class's turn, for a change to its sessions that everyone in it should hear of. */
export function lockSessionsOf(context: ActorContext, classId: string): Promise<Class> {
  context.events.publish(topics.class(classId));
  return lockClassForUpdate(context, classId);
}

export async function lockSessionForUpdate(
  context: ActorContext,
  sessionId: string,
): Promise<AttendanceSession> {
  await lockSessionsOf(context, (await findSession(context, sessionId)).class.id);
  const session = await findSession(context, sessionId);
  await refuseOutsideCover(context, session);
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
