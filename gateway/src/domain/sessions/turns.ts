import type { AttendanceSession } from '../../db/entities/attendance-session';
import type { Class } from '../../db/entities/class';
import { execute, sql } from '../../db/sql';
import { findOwnClass } from '../classes/access';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { findOwnSession } from './read';
import { stateOf } from './timing';

/** Changes to one class's sessions take turns. This lock does not hold up marks or joins. */
export async function takeUpClass(context: ActorContext, classId: string): Promise<Class> {
  const taught = await findOwnClass(context, classId);
  await execute(context.em, sql`select from class where id = ${classId} for no key update`);
  context.events.publish(topics.class(classId));
  return taught;
}

export async function takeUpSession(context: ActorContext, sessionId: string): Promise<AttendanceSession> {
  await takeUpClass(context, (await findOwnSession(context, sessionId)).class.id);
  // Read again: it may have changed while this request waited.
  context.em.clear();
  return findOwnSession(context, sessionId);
}

export async function takeUpOpenSession(
  context: ActorContext,
  sessionId: string,
): Promise<AttendanceSession> {
  const session = await takeUpSession(context, sessionId);
  if (stateOf(session, context.clock.now()) === 'open') return session;
  throw new DomainError('SESSION_ENDED', 'This session has ended, and can no longer be edited.');
}
