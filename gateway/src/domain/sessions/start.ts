import {
  formatSpan,
  HOUR,
  id,
  lengthProblems,
  MAX_SESSION_HOURS,
  MINUTE,
  pastSessionInput,
  pastStartProblems,
  reason,
  sessionStartInput,
  startProblems,
  zoneOf,
} from '@haazir/schema';
import * as z from 'zod';
import { AttendanceSession } from '../../db/entities/attendance-session';
import type { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { can } from '../access/capabilities';
import { refuseOutsideCover } from '../access/substitutes';
import { isRotationRequired } from '../college/policy';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { DomainError, refuseInvalid } from '../core/domain-error';
import { command } from '../core/use-case';
import { changeFigures, toSession } from '../ledger/gate';
import { writeMarks } from '../ledger/marks';
import { isDue, isRunning } from '../ledger/session-timing';
import { newCodes, newHandle } from './codes';
import { lockSessionsOf } from './for-update';
import { moveSession } from './manage';
import { findOpenSessions } from './read';

interface NewSession {
  startTime: Date;
  endTime: Date;
  description?: string;
  periods?: number;
  rotating: boolean;
  fromPaper?: true;
  presentStudentIds?: string[];
  reason?: string;
}

async function insertSession(
  context: ActorContext,
  taught: Class,
  { rotating, periods = 1, presentStudentIds, reason: why, ...fields }: NewSession,
  open: AttendanceSession[],
) {
  const planned = { class: taught, startTime: fields.startTime };
  await refuseOutsideCover(context, planned);
  const takenBy = await context.em.findOneOrFail(User, context.actor.id);
  return changeFigures(
    context,
    { ...toSession(planned, 'Session recorded'), action: null, reason: why },
    async () => {
      const session = context.em.create(AttendanceSession, {
        ...fields,
        ...newCodes(rotating || isRotationRequired(taught), open),
        periods,
        class: taught,
        takenBy,
        handle: newHandle(),
        createdAt: context.clock.now(),
      });
      if (!presentStudentIds) return session;
      await context.em.flush();
      await writeMarks(context, session, {
        studentIds: presentStudentIds,
        status: 'present',
        reason: 'Recorded from paper',
      });
      return session;
    },
  );
}

export const startSession = command({
  needs: can.takeAttendance,
  input: sessionStartInput.extend({ classId: id() }),
  async run(context, { classId, rotating, ...input }) {
    const taught = await lockSessionsOf(context, classId);
    const open = await findOpenSessions(context, [classId]);
    const twin = open.find(
      (other) => +other.startTime === +input.startTime && +other.endTime === +input.endTime,
    );
    if (twin) return { session: twin, isNew: false };

    refuseInvalid([...startProblems(input, context.clock.now()), ...lengthProblems(input)]);
    taught.rotating = rotating ?? taught.rotating;
    // One that is scheduled for later, such as tomorrow's lab, says nothing about the next one-tap start.
    if (isDue(input, context.clock.now())) {
      taught.sessionMinutes = Math.max(1, Math.round((+input.endTime - +input.startTime) / MINUTE));
      taught.sessionPeriods = input.periods ?? 1;
    }
    return {
      session: await insertSession(context, taught, { ...input, rotating: rotating ?? false }, open),
      isNew: true,
    };
  },
});

async function startEarly(
  context: ActorContext,
  session: AttendanceSession,
  now: Date,
): Promise<AttendanceSession> {
  await refuseOutsideCover(context, { class: session.class, startTime: now });
  await moveSession(
    context,
    session,
    now,
    new Date(Math.min(+session.endTime, +now + MAX_SESSION_HOURS * HOUR)),
  );
  return session;
}

/** One tap: the class's running session, or the one that is about to start, or a new one with the settings of its last. */
export const resumeOrStartSession = command({
  needs: can.takeAttendance,
  input: z.object({ classId: id() }),
  async run(context, { classId }) {
    const taught = await lockSessionsOf(context, classId);
    const open = await findOpenSessions(context, [classId]);
    const startTime = context.clock.now();
    const endTime = new Date(+startTime + taught.sessionMinutes * MINUTE);
    const running = open.find((session) => isRunning(session, startTime));
    if (running) return running;
    const due = open.find((session) => isDue(session, startTime));
    if (due) return startEarly(context, due, startTime);
    return insertSession(
      context,
      taught,
      { startTime, endTime, rotating: taught.rotating, periods: taught.sessionPeriods },
      open,
    );
  },
});

export async function refuseSameTimes(
  { em }: ActorContext,
  taught: Class,
  { startTime, endTime }: Pick<NewSession, 'startTime' | 'endTime'>,
): Promise<void> {
  if (await em.count(AttendanceSession, { class: taught, startTime, endTime }))
    throw new DomainError('ALREADY_EXISTS', 'This class already has a session with these times.', {
      field: 'startTime',
    });
}

/** A lecture whose roll was taken on paper. It is ended from the first, and may be older than the class. */
export const recordSession = command({
  needs: can.correctAttendance,
  input: pastSessionInput.extend({ classId: id(), reason }),
  async run(context, { classId, ...input }) {
    const { startTime, endTime } = input;
    const now = context.clock.now();
    const taught = await lockSessionsOf(context, classId);
    refuseInvalid([...pastStartProblems(input, now), ...lengthProblems(input)]);
    await refuseSameTimes(context, taught, input);
    const session = await insertSession(context, taught, { ...input, rotating: false, fromPaper: true }, []);
    if (endTime >= now) session.endedAt = now;
    audit(context, 'session.recorded', {
      class: taught,
      sessionId: session.id,
      newValue: formatSpan(startTime, endTime, zoneOf(taught.term)),
      reason: input.reason,
    });

    return session;
  },
});
