import { addDays, MAX_TIMETABLE_DAYS } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { execute, sql } from '../../db/sql';
import { mapInTurns } from '../../scheduling/in-turns';
import { coveredClassIds } from '../access/cover';
import { lectureWindows } from '../access/lectures';
import { type ActorContext, todayOf } from '../core/context';
import { notFound } from '../core/domain-error';
import { oncePerRequest } from '../core/once-per-request';
import { hallKey, type Lecture, partsOfId } from './lecture';
import { type Days, loadTimetable, type Timetable } from './timetable';

export interface OwnLecture extends Lecture {
  /** The actor has it only because they cover it. */
  onlyCovered: boolean;
  /** The ids of the actor's other lectures that are taught together with it. */
  taughtWith: string[];
}

/** Whether the actor's lectures are a department's or a college's, and not only their own. */
export function isBeyondOwn({ scope, duties }: ActorContext): boolean {
  return scope === 'college' || duties.length > 0;
}

export function daysAhead(context: ActorContext): Days {
  // From yesterday, which may still be today where a guest's class meets.
  const from = addDays(todayOf(context), -1);
  return { from, to: addDays(from, MAX_TIMETABLE_DAYS) };
}

/** A person's page asks for today and for the rest of the term, which one read serves. */
export function loadOwnTimetable(context: ActorContext, days: Days): Promise<Timetable> {
  const ahead = daysAhead(context);
  const loaded = !isBeyondOwn(context) && days.from >= ahead.from && days.to <= ahead.to ? ahead : days;
  return oncePerRequest(
    context,
    `timetable ${context.scope} ${context.duties.map(({ id }) => id).join()} ${loaded.from} ${loaded.to}`,
    () => loadTimetable(context, lectureWindows(context), loaded, coveredClassIds(context)),
  );
}

export function ownAmong(
  { actor }: ActorContext,
  timetable: Timetable,
  taught: Class,
  days: Days,
): OwnLecture[] {
  return timetable.lecturesOf(taught, days).flatMap((lecture) => {
    const isOwn = timetable.isInWindow(taught.id, lecture.startTime);
    return isOwn || lecture.cover?.id === actor.id
      ? Object.assign(lecture, { onlyCovered: !isOwn, taughtWith: [] })
      : [];
  });
}

/** The lectures that the actor may see, in time order. */
export async function ownLectures(
  context: ActorContext,
  days: Days,
  keeps: (taught: Class) => boolean = () => true,
): Promise<OwnLecture[]> {
  const timetable = await loadOwnTimetable(context, days);
  const classes = timetable.classes
    .filter(keeps)
    .sort((one, other) => one.subjectCode.localeCompare(other.subjectCode) || one.id.localeCompare(other.id));
  const halls = new Map<string, OwnLecture[]>();
  const lectures = await mapInTurns(
    classes,
    (taught) => {
      const own = ownAmong(context, timetable, taught, days);
      for (const lecture of own) {
        const key = hallKey(lecture);
        const hall = halls.get(key) ?? [];
        for (const other of hall.filter((each) => each.class !== taught)) {
          other.taughtWith.push(lecture.id);
          lecture.taughtWith.push(other.id);
        }
        halls.set(key, [...hall, lecture]);
      }
      return own;
    },
    context.hasGone,
  );
  return lectures.flat().sort((one, other) => +one.startTime - +other.startTime);
}

/** The lecture, and then those that are taught together with it. */
export async function findLecture(context: ActorContext, id: string): Promise<[OwnLecture, ...OwnLecture[]]> {
  const [moved] = await execute<{ day: string }>(
    context.em,
    sql`select to_char(moved_day, 'YYYY-MM-DD') as day from lecture_change where lecture_id = ${id} and moved_day is not null`,
  );
  const day = moved?.day ?? partsOfId(id).day;
  const all = await ownLectures(context, { from: day, to: day });
  const lecture = all.find((each) => each.id === id);
  if (!lecture) throw notFound('Lecture');
  return [lecture, ...all.filter((each) => lecture.taughtWith.includes(each.id))];
}
