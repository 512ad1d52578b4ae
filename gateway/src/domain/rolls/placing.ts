import { localDay, zoneOf } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import type { Class } from '../../db/entities/class';
import { findBySql } from '../../db/find-by-sql';
import { sql } from '../../db/sql';
import type { Context } from '../core/context';
import { type Lecture, opensAt, takesSessionAt } from '../timetable/lecture';
import { loadTimetableOf } from '../timetable/timetable';

interface Called {
  class: Class;
  lectureId?: string | null;
  startTime: Date;
  endTime: Date;
}

/** Where a roll belongs: its lecture and the session that it joins, if there are any, and its times. */
export interface RollPlace {
  lecture: Lecture | undefined;
  session: AttendanceSession | undefined;
  startTime: Date;
  endTime: Date;
}

/** The one that was named, if it is of that day and had opened. Otherwise the one under way, or about to begin. */
async function lectureOf(context: Context, { class: taught, lectureId, startTime }: Called) {
  if (!taught.term) return undefined;
  const day = localDay(startTime, zoneOf(taught.term));
  const lectures = (await loadTimetableOf(context, [taught.id], { from: day, to: day }))
    .lecturesOf(taught)
    .filter((lecture) => lecture.state !== 'cancelled' && opensAt(lecture) <= startTime)
    .sort((one, other) => +one.startTime - +other.startTime);
  return (
    lectures.find(({ id }) => id === lectureId) ??
    lectures.find((lecture) => takesSessionAt(lecture, startTime))
  );
}

export async function placeRoll(context: Context, called: Called): Promise<RollPlace> {
  const lecture = await lectureOf(context, called);
  // A roll that is written up after its lecture stands at the lecture's time.
  const { startTime, endTime } = lecture && lecture.endTime <= called.startTime ? lecture : called;
  const wasRunning = sql`start_time < ${endTime} and (start_time = ${startTime} or coalesce(ended_at, end_time) > ${startTime})
    and start_time <= ${context.clock.now()} and (ended_at is null or ended_at >= start_time)
    ${lecture ? sql`and lecture_id is null` : sql``}`;
  const [session] = await findBySql(
    context.em,
    AttendanceSession,
    sql`select * from attendance_session where class_id = ${called.class.id}
      and ${lecture?.sessionId ? sql`id = ${lecture.sessionId}` : wasRunning} order by start_time, id limit 1`,
  );
  return { lecture, session, startTime, endTime };
}
