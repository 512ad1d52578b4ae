import { DAY, DEFAULT_ZONE, HOUR, localDay, MINUTE, startOfDay } from '@haazir/schema';
import { AttendanceSession } from '../db/entities/attendance-session';
import { Class } from '../db/entities/class';
import { User } from '../db/entities/user';
import { execute, sql } from '../db/sql';
import type { Context } from '../domain/core/context';
import { newCodes, newHandle } from '../domain/sessions/codes';
import type { Course } from './courses';

const GOLDEN_RATIO = 0.618_033_988_75;

/** Evenly spread over 0 to 1, and the same on every run. */
const spread = (index: number) => (index * GOLDEN_RATIO) % 1;

export function addSession(
  { em }: Context,
  taught: Class,
  startTime: Date,
  minutes: number,
): AttendanceSession {
  return em.create(AttendanceSession, {
    class: taught,
    takenBy: taught.professor,
    periods: taught.sessionPeriods,
    startTime,
    endTime: new Date(startTime.getTime() + minutes * MINUTE),
    createdAt: startTime,
    handle: newHandle(),
    ...newCodes(false),
  });
}

export async function addMarks({ em }: Context, session: AttendanceSession, students: User[]): Promise<void> {
  await em.flush();
  await execute(
    em,
    sql`insert into mark (session_id, student_id, status, method, marked_at, device)
        select ${session.id}, id, 'present', case when n % 5 = 0 then 'code' else 'qr' end,
               ${session.startTime}::timestamptz + (n * 37 % 110) * interval '1 second', 'sample ' || id
        from unnest(${students.map(({ id }) => id)}::uuid[]) with ordinality as s (id, n)`,
  );
}

/** The class's sessions over so many days before today. */
export async function addHistory(
  context: Context,
  taught: Class,
  course: Course,
  students: User[],
  days: number,
): Promise<void> {
  const today = startOfDay(localDay(context.clock.now(), DEFAULT_ZONE), DEFAULT_ZONE).getTime();
  const starts = Array.from(
    { length: days },
    (_, index) => new Date(today - (days - index) * DAY + course.hour * HOUR),
  ).filter((start) => course.weekdays.includes(start.getUTCDay()));
  for (const [before, start] of starts.slice(0, starts.length - (course.forgotten ?? 0)).entries()) {
    const held = before + 1;
    // Most come nearly always, and a tail seldom does.
    const came = students.filter((_student, index) => {
      const habit =
        (index === 0 && course.playedStudentComes) || 0.97 - 0.55 * spread(index + course.hour) ** 4;
      return spread(held + index * index) < habit;
    });
    await addMarks(context, addSession(context, taught, start, 10), came);
  }
}
