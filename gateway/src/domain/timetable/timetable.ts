import { addDays, daysBetween, instantAt, startOfDay, startOfNextDay, zoneOf } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { findByIds } from '../../db/find-by-sql';
import { executePrepared, type Sql, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { Calendar, type EditedDay, storedCalendar, type StoredCalendar } from './calendar';
import { type Lecture, type LectureChange, lectureIdOf, partsOfId, takesSessionAt } from './lecture';
import { type Slot, slotsWhere } from './slot-rows';

export interface Days {
  from: string;
  to: string;
}

interface Taken {
  id: string;
  classId: string;
  lectureId: string | null;
  start: number;
  periods: number;
}

interface Window {
  classId: string;
  from: number | null;
  until: number | null;
}

interface Stored {
  slots: Slot[] | null;
  calendars: (StoredCalendar & { termId: string })[] | null;
  changes: LectureChange[] | null;
  sessions: Taken[] | null;
  windows: Window[] | null;
}

function byClass<Row extends { classId: string }>(rows: Row[] | null): (classId: string) => Row[] {
  const all = new Map<string, Row[]>();
  for (const row of rows ?? []) if (!all.get(row.classId)?.push(row)) all.set(row.classId, [row]);
  return (classId) => all.get(classId) ?? [];
}

const holdsOn = ({ firstDay, lastDay }: Slot, day: string) => firstDay <= day && day <= (lastDay ?? day);
const ms = (instant: Sql) => sql`floor(1000 * extract(epoch from ${instant}))`;

/**
 * A session names the lecture that it was started in. One from before there was a timetable names none, and is given one
 * by the same rule here, so that entering a timetable changes no session and no figure.
 */
function giveSessions(lectures: Lecture[], sessions: Taken[], now: Date): void {
  const named = new Map(sessions.map((session) => [session.lectureId, session]));
  function give(lecture: Lecture, { id, start }: Taken) {
    Object.assign(lecture, { sessionId: id, state: start <= +now ? 'taken' : 'planned' });
  }
  for (const lecture of lectures) {
    const session = named.get(lecture.id);
    if (session) give(lecture, session);
  }
  let first = 0;
  for (const session of sessions.filter(({ lectureId }) => !lectureId)) {
    const start = new Date(session.start);
    while ((lectures[first]?.endTime ?? Infinity) <= start) first++;
    const free = lectures
      .slice(first, first + 8)
      .find((each) => !each.sessionId && takesSessionAt(each, start));
    if (free) give(free, session);
  }
}

/**
 * Reads, in one statement, all that some classes' lectures within these days are derived from. `windows` selects each
 * `class_id` with the time `during` which it is wanted, and `others` the ids of further classes.
 */
export async function loadTimetable(
  { em, clock }: Context,
  windows: Sql,
  { from, to }: Days,
  others = sql`select null::uuid`,
) {
  const now = clock.now();
  const [stored] = await executePrepared<Stored>(
    em,
    sql`with windows as materialized (${windows}),
      slots as materialized (${slotsWhere(sql`class_id = any(array(select class_id from windows union ${others}))`)}),
      classes as materialized (select id, term_id from class where id = any(array(select distinct "classId" from slots)))
    select (select json_agg(s) from slots s) as slots,
      (select json_agg(k) from (select t.term_id as "termId", own.* from (select distinct term_id from classes) t, lateral (${storedCalendar(sql`t.term_id`)}) own) k) as calendars,
      (select json_agg(x) from classes c, lateral (
        select lecture_id as "lectureId", class_id as "classId", day, revision, cancel_reason as "cancelReason", cover_id as "coverId", moved_day as "movedDay", starts, ends, room
        from lecture_change where class_id = c.id and (day between ${from} and ${to} or moved_day between ${from} and ${to}) offset 0) x) as changes,
      (select json_agg(s order by start, id) from (select s.* from classes c, lateral (
        select id, class_id as "classId", lecture_id as "lectureId", ${ms(sql`start_time`)} as start, periods from attendance_session
        where class_id = c.id and start_time between ${from}::date - 1 and ${to}::date + 2 and (ended_at is null or ended_at >= start_time) offset 0) s) s) as sessions,
      (select json_agg(json_build_object('classId', class_id, 'from', ${ms(sql`lower(during)`)}, 'until', ${ms(sql`upper(during)`)}))
       from windows where class_id in (select id from classes)) as windows`,
  );
  const { slots = null, changes = null, sessions = null } = stored ?? {};
  const classes = await findByIds(em, Class, slots?.map(({ classId }) => classId) ?? []);
  const covers = await findByIds(em, User, changes?.flatMap(({ coverId }) => coverId ?? []) ?? []);
  const [slotsOf, changesOf, sessionsOf, windowsOf] = [
    byClass(slots),
    byClass(changes),
    byClass(sessions),
    byClass(stored?.windows ?? null),
  ];

  const known = new Map<string, Map<string | null, string[]>>();
  /** A term's dates, by the timetable day that they follow. */
  function datesIn({ term }: Class, days: Days): Map<string | null, string[]> {
    const key = `${term?.id} ${days.from} ${days.to}`;
    const [found, own] = [known.get(key), stored?.calendars?.find(({ termId }) => termId === term?.id)];
    if (found ?? (!term || !own)) return found ?? new Map<string, never>();
    const [calendar, dates] = [new Calendar(term, own), new Map<string | null, string[]>()];
    const last = term.lastDay && term.lastDay < days.to ? term.lastDay : days.to;
    for (let count = 0, length = daysBetween(days.from, last); count <= length; count++) {
      const day = addDays(days.from, count);
      const follows = calendar.followsOn(day);
      if (follows && !dates.get(follows)?.push(day)) dates.set(follows, [day]);
    }
    known.set(key, dates);
    return dates;
  }

  /** In time order. `days` must be within those that were loaded. */
  function lecturesOf(taught: Class, days: Days = { from, to }): Lecture[] {
    const [own, zone, dates] = [slotsOf(taught.id), zoneOf(taught.term), datesIn(taught, days)];
    const changed = new Map(changesOf(taught.id).map((change) => [change.lectureId, change]));
    const due = new Map<string, [Slot, string]>();
    for (const slot of own)
      for (const day of slot.day ? (dates.get(slot.day) ?? []) : [slot.firstDay])
        if (holdsOn(slot, day)) due.set(lectureIdOf(slot.seriesId, day), [slot, day]);
    // One that has been moved, or has a session, stays whatever becomes of its date in the calendar.
    const kept = [...changed.values()].filter(({ movedDay }) => movedDay).map(({ lectureId }) => lectureId);
    for (const id of [...kept, ...sessionsOf(taught.id).flatMap(({ lectureId }) => lectureId ?? [])].filter(
      (each) => !due.has(each),
    )) {
      const { seriesId, day } = partsOfId(id);
      const slot = own.find((each) => each.seriesId === seriesId && holdsOn(each, day));
      if (slot) due.set(id, [slot, day]);
    }

    const lectures: Lecture[] = [];
    for (const [id, [slot, usualDay]] of due) {
      const change = changed.get(id);
      const day = change?.movedDay ?? usualDay;
      if (day < days.from || day > days.to) continue;
      const [startTime, endTime] = [
        instantAt(day, change?.starts ?? slot.starts, zone),
        instantAt(day, change?.ends ?? slot.ends, zone),
      ];
      lectures.push({
        id,
        class: taught,
        slot,
        change,
        day,
        startTime,
        endTime,
        periods: slot.periods,
        room: change?.room ?? slot.room,
        state: change?.cancelReason ? 'cancelled' : endTime <= now ? 'notTaken' : 'planned',
        sessionId: null,
        cover: covers.get(change?.coverId ?? '') ?? null,
        movedFrom: change?.movedDay ? instantAt(usualDay, slot.starts, zone) : null,
      });
    }
    lectures.sort((one, other) => +one.startTime - +other.startTime || one.id.localeCompare(other.id));
    giveSessions(lectures, sessionsOf(taught.id), now);
    return lectures.filter(
      ({ startTime, sessionId }) => sessionId ?? startTime < (taught.archivedAt ?? Infinity),
    );
  }

  return {
    /** Those that have any slot. */
    classes: [...classes.values()],
    lecturesOf,
    /** Its term's dates that do not follow their usual day. */
    editedDaysOf({ term }: Class): EditedDay[] {
      const own = stored?.calendars?.find(({ termId }) => termId === term?.id);
      const calendar = term && own && new Calendar(term, own);
      return (
        own?.days?.filter(({ day, follows }) => calendar?.has(day) && follows !== calendar.usualOn(day)) ?? []
      );
    },
    /** Whether it has slots besides extra lectures. */
    isWeekly: ({ id }: Class) => slotsOf(id).some(({ day }) => day),
    /** Its sessions within the days that belong to none of these lectures. */
    extraSessionsOf(taught: Class, lectures: Lecture[]): Taken[] {
      const given = new Set(lectures.map(({ sessionId }) => sessionId));
      const [opens, closes] = [
        +startOfDay(from, zoneOf(taught.term)),
        +startOfNextDay(to, zoneOf(taught.term)),
      ];
      return sessionsOf(taught.id).filter(
        ({ id, start }) => !given.has(id) && start >= opens && start < closes,
      );
    },
    isInWindow: (classId: string, moment: Date) =>
      windowsOf(classId).some(
        (window) => (window.from ?? -Infinity) <= +moment && +moment < (window.until ?? Infinity),
      ),
  };
}

export type Timetable = Awaited<ReturnType<typeof loadTimetable>>;

/** Of these classes, whoever is asking. */
export function loadTimetableOf(context: Context, classIds: string[], days: Days): Promise<Timetable> {
  return loadTimetable(
    context,
    sql`select id as class_id, tstzrange(null, null) as during from unnest(${classIds}::uuid[]) id`,
    days,
  );
}
