import { addDays, DEFAULT_ZONE, localDay, MINUTE, mondayOf, toLocalField, WEEKDAYS } from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import type { Class } from '../db/entities/class';
import type { User } from '../db/entities/user';
import { execute, sql } from '../db/sql';
import type { Context } from '../domain/core/context';
import { type Lecture, lectureIdOf } from '../domain/timetable/lecture';
import { newSlot, storeSlots } from '../domain/timetable/slot-rows';
import { loadTimetableOf } from '../domain/timetable/timetable';
import type { Course } from './courses';

const LUNCH = 13;
const bell = (hour: number) => `${String(hour).padStart(2, '0')}:00`;

async function addBells({ em, clock }: Context, collegeId: string): Promise<string> {
  const id = randomUUID();
  await execute(em, sql`insert into bells values (${id}, ${clock.now()}, ${collegeId}, 'Regular')`);
  for (let hour = 9; hour < 17; hour++)
    await execute(
      em,
      sql`insert into bell_period values (${id}, ${hour === LUNCH ? 'Lunch' : String(hour - (hour < LUNCH ? 8 : 9))}, ${bell(hour)}, ${bell(hour + 1)}, ${hour === LUNCH}, ${hour >= LUNCH})`,
    );
  return id;
}

/** The slots that the history was held in, and a little of each kind of change in the days to come. */
export async function addTimetable(
  context: Context,
  taught: [Class, Course][],
  firstDay: string,
  professors: User[],
): Promise<void> {
  const { em, clock } = context;
  const term = taught[0]?.[0].term;
  if (!term) return;
  const bellsId = await addBells(context, term.collegeId);
  const today = localDay(clock.now(), DEFAULT_ZONE);
  const slotOf = (
    { id }: Class,
    weekday: number,
    hour: number,
    periods: number,
    room: string,
    from = firstDay,
  ) =>
    newSlot(
      id,
      {
        day: WEEKDAYS[weekday - 1] ?? null,
        starts: bell(hour),
        ends: bell(hour + periods),
        periods,
        room,
        bellsId,
      },
      from,
    );
  const slots = taught.flatMap(([each, { weekdays, hour, periods = 1, room = '', label }]) => [
    ...weekdays.map((weekday) => slotOf(each, weekday, hour, periods, room)),
    // Two sections that are taught together.
    ...(label ? [slotOf(each, 3, 11, 1, 'Main Hall', addDays(today, 1))] : []),
  ]);
  await storeSlots(context, slots);

  const nextWeek = addDays(mondayOf(today), 7);
  await execute(
    em,
    sql`insert into calendar_day values (${term.id}, ${addDays(nextWeek, 8)}, null, 'Founders’ Day', false), (${term.id}, ${addDays(nextWeek, 12)}, 'Tuesday', 'In place of Founders’ Day', false)`,
  );
  async function change(code: string, weekday: number, reason: string | null, cover: User | undefined) {
    const classId = taught.find(([{ subjectCode }]) => subjectCode === code)?.[0].id;
    const slot = slots.find((each) => each.classId === classId && each.day === WEEKDAYS[weekday - 1]);
    const day =
      [mondayOf(today), nextWeek]
        .map((monday) => addDays(monday, weekday - 1))
        .find((each) => each > today) ?? nextWeek;
    if (slot)
      await execute(
        em,
        sql`insert into lecture_change (lecture_id, class_id, day, revision, cancel_reason, cover_id) values (${lectureIdOf(slot.seriesId, day)}, ${slot.classId}, ${day}, 1, ${reason}, ${cover?.id ?? null})`,
      );
  }
  await change('HS102', 3, 'Away at a conference', undefined);
  await change('MA204', 4, null, professors[0]);
}

/** The class's lecture that is running now, if it has one. */
export async function runningLecture(context: Context, taught: Class): Promise<Lecture | undefined> {
  const now = context.clock.now();
  const day = localDay(now, DEFAULT_ZONE);
  const lectures = (await loadTimetableOf(context, [taught.id], { from: day, to: day })).lecturesOf(taught);
  return lectures.findLast(
    ({ state, startTime, endTime }) => state !== 'cancelled' && startTime <= now && now < endTime,
  );
}

/** One of an hour that began a few minutes ago, or as much of it as today has room for. */
export async function addExtraLecture(context: Context, taught: Class): Promise<void> {
  const now = +context.clock.now();
  const day = localDay(now, DEFAULT_ZONE);
  const timeAt = (minutes: number, otherwise: string) => {
    const field = toLocalField(now + minutes * MINUTE, DEFAULT_ZONE);
    return field.startsWith(day) ? field.slice(11) : otherwise;
  };
  const time = {
    day: null,
    starts: timeAt(-2, '00:00'),
    ends: timeAt(58, '23:59'),
    periods: 1,
    room: 'LH-1',
    bellsId: null,
  };
  await storeSlots(context, [newSlot(taught.id, time, day, day)]);
}
