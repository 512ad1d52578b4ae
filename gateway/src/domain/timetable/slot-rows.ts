import { dayBefore } from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import { execute, ROWS_A_STATEMENT, type Sql, sql } from '../../db/sql';
import { inParts } from '../../scheduling/in-turns';
import type { Context } from '../core/context';
import { topics } from '../core/topics';

/** When and where a class meets. */
export interface SlotTime {
  /** Null for an extra lecture, which holds on its one date whatever the calendar says. */
  day: string | null;
  starts: string;
  ends: string;
  periods: number;
  room: string | null;
  bellsId: string | null;
}

export interface Slot extends SlotTime {
  id: string;
  classId: string;
  /** Shared with the slots that it replaced on the same timetable day, so that a lecture keeps its id. */
  seriesId: string;
  revision: number;
  firstDay: string;
  lastDay: string | null;
}

export function slotsWhere(condition: Sql): Sql {
  return sql`select id, class_id as "classId", series_id as "seriesId", revision, timetable_day as day, starts, ends, periods, room,
    bells_id as "bellsId", to_char(first_day, 'YYYY-MM-DD') as "firstDay", to_char(last_day, 'YYYY-MM-DD') as "lastDay"
    from slot where ${condition}`;
}

export function findSlots({ em }: Context, condition: Sql): Promise<Slot[]> {
  return execute<Slot>(em, sql`${slotsWhere(condition)} order by starts, first_day, id`);
}

export function newSlot(
  classId: string,
  time: SlotTime,
  firstDay: string,
  lastDay: string | null = null,
): Slot {
  return { ...time, id: randomUUID(), classId, seriesId: randomUUID(), revision: 0, firstDay, lastDay };
}

/** The slots that stand in place of one, when it changes from a day on. The changed one comes last. */
export function revised(old: Slot, changes: Partial<SlotTime> & { lastDay?: null }, from: string): Slot[] {
  const changed = { ...old, ...changes, revision: old.revision + 1 };
  if (changed.day !== old.day) changed.seriesId = randomUUID();
  return from <= old.firstDay
    ? [changed]
    : [
        { ...old, lastDay: dayBefore(from) },
        { ...changed, id: randomUUID(), firstDay: from },
      ];
}

export async function storeSlots({ em, clock, events }: Context, slots: Slot[]): Promise<void> {
  for (const part of inParts(slots, ROWS_A_STATEMENT))
    await execute(
      em,
      sql`insert into slot (created_at, id, class_id, series_id, revision, timetable_day, starts, ends, periods, room, bells_id, first_day, last_day)
        select ${clock.now()}, * from json_to_recordset(${JSON.stringify(part)}) as given (id uuid, "classId" uuid, "seriesId" uuid, revision int,
          day text, starts text, ends text, periods int, room text, "bellsId" uuid, "firstDay" date, "lastDay" date)
        on conflict (id) do update set (series_id, revision, timetable_day, starts, ends, periods, room, bells_id, last_day) =
          (excluded.series_id, excluded.revision, excluded.timetable_day, excluded.starts, excluded.ends, excluded.periods, excluded.room, excluded.bells_id, excluded.last_day)`,
    );
  for (const { classId } of slots) events.publish(topics.class(classId));
}

/** Before these slots stop from a day. A lecture of theirs that was moved has been promised to its students, so it stays as an extra one. */
export async function keepMovedLectures({ em, clock }: Context, slots: Sql, from: string): Promise<void> {
  await execute(
    em,
    sql`insert into slot (id, created_at, class_id, series_id, revision, starts, ends, periods, room, first_day, last_day)
      select gen_random_uuid(), ${clock.now()}, s.class_id, series_id, s.revision, s.starts, s.ends, periods, s.room, day, day
      from (select * from slot where timetable_day is not null and ${slots}) s join lecture_change x on x.class_id = s.class_id and lecture_id like series_id || '%'
      where moved_day is not null and day >= ${from} and day between first_day and coalesce(last_day, day)`,
  );
}

/** The slot, and whatever was to replace it, holds no more from this day. */
export async function endSeries(context: Context, { seriesId, classId }: Slot, from: string): Promise<void> {
  const { em, events } = context;
  const series = sql`series_id = ${seriesId} and timetable_day is not null`;
  await keepMovedLectures(context, series, from);
  await execute(em, sql`delete from slot where ${series} and first_day >= ${from}`);
  await execute(em, sql`update slot set last_day = least(last_day, ${dayBefore(from)}) where ${series}`);
  events.publish(topics.class(classId));
}
