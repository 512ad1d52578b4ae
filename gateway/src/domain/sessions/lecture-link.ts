import { localDay, zoneOf } from '@haazir/schema';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import type { Class } from '../../db/entities/class';
import { execute, sql } from '../../db/sql';
import { classIdsInScope } from '../access/classes';
import type { ActorContext, Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { type Lecture, takesSessionAt } from '../timetable/lecture';
import { loadTimetableOf } from '../timetable/timetable';

/** The lecture that a session of this class would belong to, if it started then. It is never one of another day. */
export async function lectureAt(
  context: Context,
  taught: Class,
  startTime: Date,
  sessionId?: string,
): Promise<Lecture | undefined> {
  if (!taught.term) return undefined;
  const day = localDay(startTime, zoneOf(taught.term));
  const lectures = (await loadTimetableOf(context, [taught.id], { from: day, to: day })).lecturesOf(taught);
  const possible = lectures.filter((lecture) => takesSessionAt(lecture, startTime));
  return (
    possible.find((lecture) => lecture.sessionId === sessionId) ??
    possible.find((lecture) => !lecture.sessionId)
  );
}

/** What a session takes from its lecture. */
export function fieldsFrom(lecture: Lecture | undefined) {
  return lecture && { lectureId: lecture.id, lectureStart: lecture.startTime, periods: lecture.periods };
}

/** For a session whose start is moving, inside the gate. */
export async function relink(
  context: ActorContext,
  session: AttendanceSession,
  startTime: Date,
): Promise<void> {
  const lecture = await lectureAt(context, session.class, startTime, session.id);
  if ((lecture?.id ?? null) === session.lectureId) return;
  if (session.lectureId && !(await teaches(context, session.class)))
    throw new DomainError('FORBIDDEN', 'You cover only this lecture, so its session must stay within it.');
  Object.assign(session, fieldsFrom(lecture) ?? { lectureId: null, lectureStart: null });
}

async function teaches(context: ActorContext, { id }: Class): Promise<boolean> {
  return (
    (await execute<object>(context.em, sql`select where ${id}::uuid in (${classIdsInScope(context)})`))
      .length > 0
  );
}
