import {
  formatSpan,
  id,
  idInput,
  MINUTE,
  optional,
  overridableInput,
  REOPEN_MINUTES,
  zoneOf,
} from '@haazir/schema';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import { can } from '../access/capabilities';
import { findSession } from '../access/classes';
import { refuseOthersDeletion } from '../access/substitutes';
import type { ActorContext } from '../core/context';
import { DomainError, refuseInvalid } from '../core/domain-error';
import { command } from '../core/use-case';
import { changeFigures, toSession } from '../ledger/gate';
import { reopenableUntil, stateOf } from '../ledger/session-timing';
import { isRotating } from './codes';
import { lockSessionForUpdate, withItsHall } from './for-update';
import { hasScans, renewCodes, retime } from './manage';
import { findOpenSessionsOf } from './read';
import { watchSession } from '../outbox/session-watch';
import { announceEnds } from './announce-end';
import { sql } from '../../db/sql';

const REOPENED_FOR = 5 * MINUTE;

export const endSession = command({
  needs: can.takeAttendance,
  input: idInput,
  async run(context, input) {
    const session = await lockSessionForUpdate(context, input.id);
    const now = context.clock.now();
    for (const each of await withItsHall(context, session)) {
      if (stateOf(each, now) === 'open') each.endedAt = now;
      // It was never held, so its lecture can still be.
      if (each.endedAt && each.endedAt < each.startTime) each.lectureId = null;
      await announceEnds(context, sql`s.id = ${each.id}`);
    }
    return session;
  },
});

async function remove(context: ActorContext, session: AttendanceSession, reason?: string): Promise<void> {
  await refuseOthersDeletion(context, session);

  const oldValue = formatSpan(session.startTime, session.endTime, zoneOf(session.class.term));
  await changeFigures(
    context,
    { ...toSession(session, 'Session deleted'), action: 'session.deleted', oldValue, reason },
    () => context.em.remove(session),
  );
}

async function discardFor(context: ActorContext, kept: AttendanceSession, mistakenId: string): Promise<void> {
  const mistaken = await findSession(context, mistakenId);
  if (mistaken.id === kept.id || mistaken.class.id !== kept.class.id)
    refuseInvalid([{ field: 'insteadOf', message: 'Choose another session of the same class' }]);
  for (const each of await withItsHall(context, mistaken)) {
    if (await hasScans(context, each))
      throw new DomainError('CONFLICT', 'Students have already marked the new session, so it stays.', {
        field: 'insteadOf',
      });
    await remove(context, each);
  }
}

/** Open again until its own end, or for five minutes if that is longer. It may replace one that was started by mistake. */
export const reopenSession = command({
  needs: can.takeAttendance,
  input: idInput.extend({ insteadOf: optional(id()) }),
  async run(context, input) {
    const session = await lockSessionForUpdate(context, input.id);
    if (input.insteadOf) await discardFor(context, session, input.insteadOf);
    const now = context.clock.now();
    if (stateOf(session, now) === 'open') return session;
    if (!reopenableUntil(session, now)) {
      const message = `A session can be reopened only within ${REOPEN_MINUTES} minutes of its end. Set marks by hand instead.`;
      throw new DomainError('SESSION_ENDED', message);
    }

    const hall = await withItsHall(context, session);
    const open = await findOpenSessionsOf(
      context,
      hall.map((each) => each.class.id),
    );
    if (!isRotating(session) && open.some(({ passCode }) => passCode === session.passCode))
      await renewCodes(context, hall, false);
    for (const each of hall)
      await changeFigures(
        context,
        { ...toSession(each, 'Session reopened'), action: 'session.reopened' },
        () => {
          retime(context, each, each.startTime, new Date(Math.max(+each.endTime, +now + REOPENED_FOR)));
          each.endedAt = null;
          return watchSession(context, each, 'its end');
        },
      );
    return session;
  },
});

export const deleteSession = command({
  needs: can.correctAttendance,
  input: overridableInput,
  async run(context, input) {
    const session = await lockSessionForUpdate(context, input.id);
    await remove(context, session, input.reason);
    return session;
  },
});
