import {
  EARLY_START_MINUTES,
  formatSpan,
  HOUR,
  id,
  lengthProblems,
  localDay,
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
import { findSession } from '../access/classes';
import { refuseOutsideOwnDays } from '../access/substitutes';
import { isRotationRequired } from '../college/policy';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { DomainError, refuseInvalid } from '../core/domain-error';
import { command } from '../core/use-case';
import { changeFigures, toSession } from '../ledger/gate';
import { writeMarks } from '../ledger/marks';
import { isDue, isRunning } from '../ledger/session-timing';
import { lockLectureForUpdate } from '../timetable/for-update';
import { Lecture, lectureIdInput, takesSessionAt } from '../timetable/lecture';
import { ownLectures } from '../timetable/own-lectures';
import { newCodes, newHandle } from './codes';
import { lockSessionsOf, withItsHall } from './for-update';
import { fieldsFrom, lectureAt } from './lecture-link';
import { moveSession } from './manage';
import { findOpenSessions, findOpenSessionsOf } from './read';
import { watchSession } from '../outbox/session-watch';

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

type Codes = Pick<AttendanceSession, 'handle' | 'secret' | 'passCode'>;

async function insertOne(
  context: ActorContext,
  taught: Class,
  { periods = 1, presentStudentIds, reason: why, ...fields }: Omit<NewSession, 'rotating'> & Codes,
  lecture: Lecture | undefined,
) {
  const planned = { class: taught, startTime: fields.startTime };
  const takenBy = await context.em.findOneOrFail(User, context.actor.id);
  return changeFigures(
    context,
    { ...toSession(planned, 'Session recorded'), action: null, reason: why },
    async () => {
      const session = context.em.create(AttendanceSession, {
        ...fields,
        periods,
        ...fieldsFrom(lecture),
        class: taught,
        takenBy,
        lateAfterMinutes: taught.lateAfterMinutes,
        createdAt: context.clock.now(),
      });
      await watchSession(context, session, 'its end');
      if (!presentStudentIds) return session;
      await writeMarks(context, session, {
        studentIds: presentStudentIds,
        status: 'present',
        reason: 'Recorded from paper',
      });
      return session;
    },
  );
}

/** In a lecture, each class that is taught together with it gets a session too, behind the same codes. */
async function insertSession(
  context: ActorContext,
  taught: Class,
  { rotating, ...fields }: NewSession,
  chosen?: Lecture,
) {
  if (!chosen) await refuseOutsideOwnDays(context, { class: taught, startTime: fields.startTime });
  const lecture = chosen ?? (await lectureAt(context, taught, fields.startTime));
  const ofDay =
    lecture && !fields.fromPaper ? await ownLectures(context, { from: lecture.day, to: lecture.day }) : [];
  const others = ofDay.filter(
    ({ taughtWith, sessionId, class: { archivedAt } }) =>
      lecture && taughtWith.includes(lecture.id) && !sessionId && !archivedAt,
  );
  const open = fields.fromPaper
    ? []
    : await findOpenSessionsOf(context, [taught.id, ...others.map((other) => other.class.id)]);
  const shared = {
    ...fields,
    ...newCodes(rotating || isRotationRequired(taught), open),
    handle: newHandle(),
  };
  const session = await insertOne(context, taught, shared, lecture);
  for (const other of new Map(others.map((each) => [each.class, each])).values())
    await insertOne(context, other.class, shared, other);
  return session;
}

function oneTap(context: ActorContext, { sessionMinutes, rotating, sessionPeriods }: Class): NewSession {
  const startTime = context.clock.now();
  return {
    startTime,
    endTime: new Date(+startTime + sessionMinutes * MINUTE),
    rotating,
    periods: sessionPeriods,
  };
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
      session: await insertSession(context, taught, { ...input, rotating: rotating ?? false }),
      isNew: true,
    };
  },
});

async function startEarly(
  context: ActorContext,
  session: AttendanceSession,
  now: Date,
): Promise<AttendanceSession> {
  await refuseOutsideOwnDays(context, { class: session.class, startTime: now });
  const endTime = new Date(Math.min(+session.endTime, +now + MAX_SESSION_HOURS * HOUR));
  for (const each of await withItsHall(context, session)) await moveSession(context, each, now, endTime);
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
    const running = open.find((session) => isRunning(session, startTime));
    if (running) return running;
    const due = open.find((session) => isDue(session, startTime));
    if (due) return startEarly(context, due, startTime);
    return insertSession(context, taught, oneTap(context, taught));
  },
});

/** The same for one lecture, which may be a colleague's that the actor covers. If it has a session, that is given. */
export const startLecture = command({
  needs: can.takeAttendance,
  input: lectureIdInput,
  async run(context, input) {
    const [[lecture], now] = [await lockLectureForUpdate(context, input.id), context.clock.now()];
    const session = lecture.sessionId ? await findSession(context, lecture.sessionId) : undefined;
    if (session && session.startTime <= now) return session;
    if (lecture.state === 'cancelled') throw new DomainError('CONFLICT', 'This lecture has been cancelled.');
    if (!takesSessionAt(lecture, now) || localDay(now, zoneOf(lecture.class.term)) !== lecture.day)
      throw new DomainError(
        'CONFLICT',
        lecture.endTime <= now
          ? 'This lecture is over. Record it from paper.'
          : `Attendance can be taken from ${EARLY_START_MINUTES} minutes before the lecture.`,
      );
    return session
      ? startEarly(context, session, now)
      : insertSession(context, lecture.class, oneTap(context, lecture.class), lecture);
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
    const session = await insertSession(context, taught, { ...input, rotating: false, fromPaper: true });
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
