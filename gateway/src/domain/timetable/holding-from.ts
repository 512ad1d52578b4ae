import { addDays, startOfDay } from '@haazir/schema';
import { execute, type Sql, sql } from '../../db/sql';
import { type ActorContext, todayOf } from '../core/context';
import { refuseInvalid } from '../core/domain-error';
import type { Slot } from './slot-rows';
import { loadTimetableOf } from './timetable';

// An edit never alters a past day. The one exception is the day on which a timetable is first entered, when it can be back-dated.

/** Those of these classes whose timetable was entered before today. */
export async function settledAmong(context: ActorContext, classIds: Sql): Promise<Set<string>> {
  const rows = await execute<{ id: string }>(
    context.em,
    sql`select distinct class_id as id from slot
      where class_id in (${classIds}) and timetable_day is not null and created_at < ${startOfDay(todayOf(context), context.actor.timeZone)}`,
  );
  return new Set(rows.map(({ id }) => id));
}

export async function refusePast(
  context: ActorContext,
  from: string,
  classIds: Sql,
  field = 'from',
): Promise<void> {
  if (from < todayOf(context) && (await settledAmong(context, classIds)).size > 0)
    refuseInvalid([
      { field, message: 'A change cannot reach days that have passed. Choose today, or a later day' },
    ]);
}

/** Gives the way to find when a change to one of these slots holds from. Today's lecture stays as it is once it has begun. */
export async function changesFrom(
  context: ActorContext,
  slots: Slot[],
  from: string,
): Promise<(slot: Slot) => string> {
  const [today, now] = [todayOf(context), context.clock.now()];
  if (from !== today) return () => from;
  const timetable = await loadTimetableOf(context, [...new Set(slots.map(({ classId }) => classId))], {
    from,
    to: from,
  });
  const begun = new Set(
    timetable.classes
      .flatMap((taught) => timetable.lecturesOf(taught))
      .filter(({ startTime, sessionId }) => sessionId ?? startTime <= now)
      .map(({ slot }) => slot.seriesId),
  );
  return ({ seriesId }) => (begun.has(seriesId) ? addDays(today, 1) : today);
}
