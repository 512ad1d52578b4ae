import {
  addDays,
  HOUR,
  instantAt,
  localDay,
  type MarkStatus,
  MAX_TIMETABLE_DAYS,
  toLocalField,
  zoneOf,
} from '@haazir/schema';
import { AttendanceSession } from '../../../db/entities/attendance-session';
import { Class } from '../../../db/entities/class';
import { findBySql } from '../../../db/find-by-sql';
import { execute, sql } from '../../../db/sql';
import { mapInTurns } from '../../../scheduling/in-turns';
import { type ActorContext, todayOf } from '../../core/context';
import { isHeld } from '../../ledger/places';
import { type Lecture, takesSessionAt } from '../../timetable/lecture';
import { loadTimetableOf } from '../../timetable/timetable';
import type { DayColumn } from './register-columns';
import { type SeatedRow } from './seats';

const FIRST_LECTURE = '09:00';

/** One column of the register, as a session of one class. */
export interface ColumnSession {
  startTime: Date;
  /** The timetable's, if it has one then. */
  lecture?: Lecture;
  /** The one that the class has for it already, and its marks by student. */
  session?: AttendanceSession;
  stored: Map<string, { status: MarkStatus; byHand: boolean }>;
  /** The rows that have a cell for it, by student. */
  sayers: Map<string, SeatedRow>;
  changes: Map<string, MarkStatus>;
}

/** A day's first column is its first session, unless the heading gives a time, and then it is the one that was running. */
function sessionFor(
  { time, nth }: DayColumn,
  startTime: Date,
  ofDay: AttendanceSession[],
  zone: string,
): AttendanceSession | undefined {
  if (!time) return ofDay[nth];
  return (
    ofDay.find((session) =>
      [session.startTime, session.lectureStart].some(
        (at) => at && toLocalField(at, zone) === toLocalField(startTime, zone),
      ),
    ) ?? ofDay.find((session) => session.startTime >= startTime && +session.startTime < +startTime + HOUR / 2)
  );
}

/** Gives the way to find the lecture of each column. */
export async function columnSessionsOf(context: ActorContext, taught: Class, columns: DayColumn[]) {
  const { em, clock } = context;
  const dates = columns.map(({ day }) => day).sort();
  const to = dates.at(-1) ?? todayOf(context);
  const range = { from: [dates[0] ?? to, addDays(to, -MAX_TIMETABLE_DAYS)].sort()[1] ?? to, to };
  const timetabled = (await loadTimetableOf(context, [taught.id], range))
    .lecturesOf(taught)
    .filter(({ state }) => state !== 'cancelled');
  const claimed = new Set<Lecture>();
  const sessions = await findBySql(
    em,
    AttendanceSession,
    sql`select * from attendance_session s where class_id = ${taught.id} and ${isHeld(clock.now())} order by start_time, created_at, id`,
  );
  const zone = zoneOf(taught.term);
  const days = await mapInTurns(sessions, ({ startTime }) => localDay(startTime, zone));
  const stored = new Map(
    sessions.map(({ id }): [string, ColumnSession['stored']] => [id, new Map<string, never>()]),
  );
  const marks = await execute<{ sessionId: string; studentId: string; status: MarkStatus; byHand: boolean }>(
    em,
    sql`select session_id as "sessionId", student_id as "studentId", status, method = 'hand' as "byHand" from mark where session_id = any(${[...stored.keys()]})`,
  );
  await mapInTurns(marks, (mark) => stored.get(mark.sessionId)?.set(mark.studentId, mark));

  const [all, ofColumn] = [new Map<string, ColumnSession>(), new Map<DayColumn, ColumnSession>()];
  function lectureOf(column: DayColumn): ColumnSession {
    const known = ofColumn.get(column);
    if (known) return known;
    const ofDay = sessions.filter((_session, index) => days[index] === column.day);
    const last = ofDay.at(-1);
    // With no time given, a day's lectures are an hour apart, and after any that it has already.
    const hours = column.time ? 0 : Math.min(column.nth, 14);
    const planned = +instantAt(column.day, column.time ?? FIRST_LECTURE, zone) + hours * HOUR;
    const session = sessionFor(column, new Date(planned), ofDay, zone);
    const free = timetabled.filter(
      (each) => each.day === column.day && !each.sessionId && !claimed.has(each),
    );
    const due = session
      ? undefined
      : free.find((each) => !column.time || takesSessionAt(each, new Date(planned)));
    const startTime =
      session?.startTime ??
      (column.time ? undefined : due?.startTime) ??
      new Date(column.time || !last ? planned : Math.max(planned, +last.startTime + 60_000 * hours));
    const key = session?.id ?? `${column.day} ${column.time ?? column.nth}`;
    if (due && !all.has(key)) claimed.add(due);
    const lecture = all.get(key) ?? {
      startTime,
      lecture: due,
      session,
      stored: stored.get(session?.id ?? '') ?? new Map<string, never>(),
      sayers: new Map(),
      changes: new Map(),
    };
    all.set(key, lecture);
    ofColumn.set(column, lecture);
    return lecture;
  }
  return { lectureOf, all };
}
