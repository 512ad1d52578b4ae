import type { AttendanceSession } from '../../db/entities/attendance-session';
import type { Class } from '../../db/entities/class';
import { takeUpClass } from '../access/classes';
import { refuseOutsideCover } from '../access/substitutes';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { findOwnSession } from './read';
import { stateOf } from '../ledger/session-timing';

/** Takes the class's turn, for a change to its sessions that everyone in it should hear of. */
export function takeUpSessionsOf(context: ActorContext, classId: string): Promise<Class> {
  context.events.publish(topics.class(classId));
  return takeUpClass(context, classId);
}

export async function takeUpSession(context: ActorContext, sessionId: string): Promise<AttendanceSession> {
  await takeUpSessionsOf(context, (await findOwnSession(context, sessionId)).class.id);
  const session = await findOwnSession(context, sessionId);
  await refuseOutsideCover(context, session);
  return session;
}

export async function takeUpOpenSession(
  context: ActorContext,
  sessionId: string,
): Promise<AttendanceSession> {
  const session = await takeUpSession(context, sessionId);
  if (stateOf(session, context.clock.now()) === 'open') return session;
  throw new DomainError('SESSION_ENDED', 'This session has ended, and can no longer be edited.');
}
