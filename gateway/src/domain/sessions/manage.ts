import {
  extensionInput,
  flag,
  formatSpan,
  id,
  idInput,
  lengthProblems,
  MINUTE,
  overridableInput,
  periods,
  sessionInput,
  startProblems,
  toLocalField,
  topicInput,
  zoneOf,
} from '@haazir/schema';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { refuseOutsideOwnDays } from '../access/substitutes';
import { isRotationRequired } from '../college/policy';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { counted, DomainError, refuseInvalid } from '../core/domain-error';
import { chosen, onlyOf } from '../core/only';
import { command } from '../core/use-case';
import { changeFigures, toSession } from '../ledger/gate';
import { isRotating, newCodes } from './codes';
import { lockOpenSessionForUpdate, lockSessionForUpdate, withItsHall } from './for-update';
import { relink } from './lecture-link';
import { findOpenSessionsOf } from './read';

export function retime(
  context: ActorContext,
  session: AttendanceSession,
  startTime: Date,
  endTime: Date,
): void {
  refuseInvalid(lengthProblems({ startTime, endTime }));
  const oldValue = formatSpan(session.startTime, session.endTime, zoneOf(session.class.term));
  const newValue = formatSpan(startTime, endTime, zoneOf(session.class.term));
  if (+startTime !== +session.startTime || +endTime !== +session.endTime)
    audit(context, 'session.updated', { class: session.class, sessionId: session.id, oldValue, newValue });
  Object.assign(session, { startTime, endTime });
}

export function moveSession(
  context: ActorContext,
  session: AttendanceSession,
  startTime: Date,
  endTime: Date,
): Promise<void> {
  const earlier = { class: session.class, startTime: new Date(Math.min(+session.startTime, +startTime)) };
  return changeFigures(context, { ...toSession(earlier, 'Session moved'), action: null }, async () => {
    await relink(context, session, startTime);
    retime(context, session, startTime, endTime);
  });
}

/** Locks the session first, so that no scan lands after the answer. */
export async function hasScans({ em }: ActorContext, { id: sessionId }: AttendanceSession): Promise<boolean> {
  await execute(em, sql`select from attendance_session where id = ${sessionId} for update`);
  const scans = sql`select from mark where session_id = ${sessionId} union all select from held_scan where session_id = ${sessionId} limit 1`;
  return (await execute<object>(em, scans)).length > 0;
}

/** Its marks would leave the figures, and then come back on a day when nobody made them. */
async function refuseIfMarked(context: ActorContext, session: AttendanceSession): Promise<void> {
  if (!(await hasScans(context, session))) return;
  const message =
    'Students have already marked this session, so its start cannot move into the future. Start another session instead.';
  throw new DomainError('CONFLICT', message, { field: 'startTime' });
}

async function setPeriods(
  context: ActorContext,
  session: AttendanceSession,
  count: number,
  why?: string,
): Promise<void> {
  if (count === session.periods) return;
  await changeFigures(
    context,
    {
      ...toSession(session, 'Periods'),
      action: 'session.updated',
      oldValue: counted(session.periods, 'period'),
      newValue: counted(count, 'period'),
      reason: why,
    },
    () => Object.assign(session, { periods: count }),
  );
}

/** Unlike its times, a session's periods can be corrected after it has ended. */
export const setSessionPeriods = command({
  needs: can.correctAttendance,
  input: overridableInput.extend({ periods }),
  async run(context, input) {
    const session = await lockSessionForUpdate(context, input.id);
    await setPeriods(context, session, input.periods, input.reason);
    return session;
  },
});

export const updateSession = command({
  needs: can.takeAttendance,
  input: sessionInput.extend({ id: id(), only: onlyOf(sessionInput) }),
  async run(context, { id: sessionId, only, ...given }) {
    const session = await lockOpenSessionForUpdate(context, sessionId);
    const {
      description,
      periods: count,
      ...times
    } = {
      startTime: session.startTime,
      endTime: session.endTime,
      description: session.description,
      ...chosen({ ...given, description: given.description ?? null }, only),
    };
    // Forms show whole minutes, so a start sent back without its seconds has not been moved.
    const moved =
      toLocalField(times.startTime, zoneOf(session.class.term)) !==
      toLocalField(session.startTime, zoneOf(session.class.term));
    if (moved) refuseInvalid(startProblems(times, context.clock.now()));
    if (moved) await refuseOutsideOwnDays(context, { class: session.class, startTime: times.startTime });
    const hall = await withItsHall(context, session);
    await setPeriods(context, session, count ?? session.periods);
    for (const each of hall) {
      if (moved && times.startTime > context.clock.now()) await refuseIfMarked(context, each);
      if (moved) await moveSession(context, each, times.startTime, times.endTime);
      else retime(context, each, each.startTime, times.endTime);
    }
    return Object.assign(session, { description });
  },
});

export const extendSession = command({
  needs: can.takeAttendance,
  input: extensionInput.extend({ id: id() }),
  async run(context, input) {
    const session = await lockOpenSessionForUpdate(context, input.id);
    const endTime = new Date(+session.endTime + input.minutes * MINUTE);
    for (const each of await withItsHall(context, session)) retime(context, each, each.startTime, endTime);
    return session;
  },
});

export async function renewCodes(
  context: ActorContext,
  hall: AttendanceSession[],
  rotating: boolean,
): Promise<void> {
  const codes = newCodes(
    rotating,
    await findOpenSessionsOf(
      context,
      hall.map((each) => each.class.id),
    ),
  );
  for (const each of hall) Object.assign(each, codes);
}

/** A switch replaces the secret, so every code shown before it stops working. */
export const setRotating = command({
  needs: can.takeAttendance,
  input: idInput.extend({ rotating: flag('Rotating') }),
  async run(context, { id: sessionId, rotating }) {
    const session = await lockOpenSessionForUpdate(context, sessionId);
    if (rotating === isRotating(session)) return session;
    if (!rotating && isRotationRequired(session.class)) {
      throw new DomainError('CONFLICT', 'Your college requires rotating codes.');
    }
    session.class.rotating = rotating;
    await renewCodes(context, await withItsHall(context, session), rotating);
    return session;
  },
});

/** What was taught, for the register. With none given it is cleared. */
export const setTopic = command({
  needs: can.correctAttendance,
  input: idInput.extend(topicInput.shape),
  async run(context, { id: sessionId, topic = null }) {
    const session = await lockSessionForUpdate(context, sessionId);
    for (const each of await withItsHall(context, session)) each.topic = topic;
    return session;
  },
});
