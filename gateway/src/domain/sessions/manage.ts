import {
  formatSpan,
  id,
  idInput,
  lengthProblems,
  sessionInput,
  startProblems,
  toIndiaField,
} from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { execute, sql } from '../../db/sql';
import { findOwnClass } from '../classes/access';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { DomainError, refuseInvalid } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { newHandle, newPassCode, newSecret } from './codes';
import { findOpenSessions, findOwnSession } from './read';
import { stateOf } from './timing';

/** Changes to one class's sessions take turns. This lock does not hold up marks or joins. */
async function takeTurn({ em, events }: ActorContext, classId: string): Promise<void> {
  await execute(em, sql`select from class where id = ${classId} for no key update`);
  events.publish(topics.class(classId));
}

async function takeUpSession(context: ActorContext, sessionId: string): Promise<AttendanceSession> {
  await takeTurn(context, (await findOwnSession(context, sessionId)).class.id);
  // Read again: it may have changed while this request waited.
  context.em.clear();
  return findOwnSession(context, sessionId);
}

export const startSession = command({
  roles: ['professor'],
  input: sessionInput.extend({ classId: id() }),
  async run(context, { classId, ...input }) {
    const now = context.clock.now();
    const taught = await findOwnClass(context, classId);
    await takeTurn(context, classId);
    const open = await findOpenSessions(context, [classId]);
    const twin = open.find(
      (other) => +other.startTime === +input.startTime && +other.endTime === +input.endTime,
    );
    if (twin) return { session: twin, isNew: false };

    refuseInvalid([...startProblems(input, now), ...lengthProblems(input)]);
    const session = context.em.create(AttendanceSession, {
      ...input,
      class: taught,
      takenBy: context.actor.id,
      handle: newHandle(),
      secret: newSecret(),
      passCode: newPassCode(open.map((other) => other.passCode)),
      createdAt: now,
    });
    return { session, isNew: true };
  },
});

export const updateSession = command({
  roles: ['professor'],
  input: sessionInput.extend({ id: id() }),
  async run(context, { id: sessionId, description = null, ...times }) {
    const now = context.clock.now();
    const session = await takeUpSession(context, sessionId);
    if (stateOf(session, now) === 'ended') {
      throw new DomainError('SESSION_ENDED', 'This session has ended, and can no longer be edited.');
    }
    // Forms show whole minutes, so a start sent back without its seconds has not been moved.
    const moved = toIndiaField(times.startTime) !== toIndiaField(session.startTime);
    const span = { startTime: moved ? times.startTime : session.startTime, endTime: times.endTime };
    refuseInvalid([...(moved ? startProblems(span, now) : []), ...lengthProblems(span)]);

    const oldValue = formatSpan(session.startTime, session.endTime);
    const newValue = formatSpan(span.startTime, span.endTime);
    if (oldValue !== newValue)
      audit(context, 'session.updated', { class: session.class, sessionId, oldValue, newValue });
    return Object.assign(session, span, { description });
  },
});

export const endSession = command({
  roles: ['professor'],
  input: idInput,
  async run(context, input) {
    const session = await takeUpSession(context, input.id);
    const now = context.clock.now();
    if (stateOf(session, now) === 'open') session.endedAt = now;
    return session;
  },
});

export const deleteSession = command({
  roles: ['professor'],
  input: idInput,
  async run(context, input) {
    const session = await takeUpSession(context, input.id);
    const oldValue = formatSpan(session.startTime, session.endTime);
    audit(context, 'session.deleted', { class: session.class, sessionId: session.id, oldValue });
    context.em.remove(session);
    return session;
  },
});
