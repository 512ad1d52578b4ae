import {
  addDays,
  dateRangeInput,
  daysBetween,
  departmentKey,
  flag,
  id,
  MAX_TIMETABLE_DAYS,
  mondayOf,
  noInput,
  optional,
  pageInput,
  searchText,
} from '@haazir/schema';
import { z } from 'zod';
import type { Class } from '../../db/entities/class';
import { mapInTurns } from '../../scheduling/in-turns';
import { can } from '../access/capabilities';
import { findTerm } from '../college/terms';
import { type ActorContext, todayOf } from '../core/context';
import { refuseInvalid } from '../core/domain-error';
import { slicePage } from '../core/paging';
import { query } from '../core/use-case';
import { teacherOf } from './lecture';
import { isBeyondOwn, loadOwnTimetable, ownAmong, ownLectures } from './own-lectures';
import type { Days } from './timetable';

const filterInput = dateRangeInput.safeExtend({
  ...pageInput.shape,
  termId: optional(id()),
  classId: optional(id()),
  professorId: optional(id()),
  department: searchText('Department'),
});

type Filter = z.output<typeof filterInput>;

export function checkedDays(days: Days): Days {
  if (daysBetween(days.from, days.to) >= MAX_TIMETABLE_DAYS)
    refuseInvalid([{ field: 'to', message: `Ask for at most ${MAX_TIMETABLE_DAYS} days at once` }]);
  return days;
}

/** With no days given, the term so far. */
async function daysSoFar(context: ActorContext, { from, to, termId }: Filter): Promise<Days> {
  const term = termId ? await findTerm(context, termId, 'termId') : undefined;
  const last = [to ?? todayOf(context), term?.lastDay ?? '9'].sort()[0] ?? '';
  return checkedDays({ from: from ?? addDays(last, 1 - MAX_TIMETABLE_DAYS), to: last });
}

/** A class is its label's department's, and also its professor's. */
function classFilter({ termId, classId, department }: Filter, currentOnly: boolean) {
  return (taught: Class) =>
    (termId ? taught.term?.id === termId : !currentOnly || !taught.archivedAt) &&
    (!classId || taught.id === classId) &&
    (!department ||
      [taught, taught.professor].some(
        (each) => departmentKey(each.department ?? '') === departmentKey(department),
      ));
}

async function lecturesBy(context: ActorContext, days: Days, filter: Filter, currentOnly: boolean) {
  const { professorId } = filter;
  return (await ownLectures(context, days, classFilter(filter, currentOnly))).filter(
    (lecture) => !professorId || teacherOf(lecture).id === professorId,
  );
}

const wholeWeek = optional(flag('Whole week'));

/** With no days given, today. */
function daysAsked(context: ActorContext, asked: Partial<Days> & { wholeWeek?: boolean }): Days {
  const from = asked.from ?? asked.to ?? todayOf(context);
  const to = asked.to ?? from;
  return checkedDays(asked.wholeWeek ? { from: mondayOf(from), to: addDays(mondayOf(to), 6) } : { from, to });
}

export const listLectures = query({
  needs: can.viewClass,
  heavy: isBeyondOwn,
  input: filterInput.safeExtend({ wholeWeek }),
  run: async (context, filter) =>
    slicePage(await lecturesBy(context, daysAsked(context, filter), filter, false), filter),
});

/** Holidays, and dates that follow another day, in the terms of the actor's current classes. */
export const listSpecialDays = query({
  needs: can.viewClass,
  input: dateRangeInput.safeExtend({ wholeWeek }),
  async run(context, asked) {
    const days = daysAsked(context, asked);
    const timetable = await loadOwnTimetable(context, days);
    const terms = new Map(
      timetable.classes.filter(({ archivedAt }) => !archivedAt).map((taught) => [taught.term, taught]),
    );
    return [...terms]
      .flatMap(([term, taught]) =>
        timetable.editedDaysOf(taught).map(({ day, follows, note }) => ({
          day,
          about: [
            terms.size > 1 && term?.name,
            follows ? `Lectures as on ${follows}` : 'No regular lectures',
            note,
          ]
            .filter(Boolean)
            .join(': '),
        })),
      )
      .filter(({ day }) => days.from <= day && day <= days.to)
      .sort((one, other) => one.day.localeCompare(other.day));
  },
});

/** Latest first. */
export const listUntaken = query({
  needs: can.viewAttendance,
  heavy: isBeyondOwn,
  input: filterInput,
  async run(context, filter) {
    const lectures = await lecturesBy(context, await daysSoFar(context, filter), filter, true);
    return slicePage(lectures.filter(({ state }) => state === 'notTaken').reverse(), filter);
  },
});

/** For each class, what became of the lectures that were due. The most neglected come first. */
export const tallyLectures = query({
  needs: can.viewAttendance,
  heavy: true,
  input: filterInput,
  async run(context, filter) {
    const [days, now] = [await daysSoFar(context, filter), context.clock.now()];
    const timetable = await loadOwnTimetable(context, days);
    const classes = timetable.classes
      .filter(classFilter(filter, true))
      .filter(({ professor }) => (filter.professorId ?? professor.id) === professor.id);
    const rows = await mapInTurns(
      classes,
      (taught) => {
        const own = ownAmong(context, timetable, taught, days).filter(({ onlyCovered }) => !onlyCovered);
        const due = own.filter(({ state, endTime }) => state === 'taken' || endTime <= now);
        const count = (wanted: string) => due.filter(({ state }) => state === wanted).length;
        const extra = timetable
          .extraSessionsOf(taught, own)
          .filter(({ start }) => start <= +now && timetable.isInWindow(taught.id, new Date(start))).length;
        return {
          class: taught,
          planned: due.length,
          taken: count('taken'),
          cancelled: count('cancelled'),
          notTaken: count('notTaken'),
          extra,
        };
      },
      context.hasGone,
    );
    return slicePage(
      rows
        .filter(({ planned, extra }) => planned + extra > 0)
        .sort(
          (one, other) =>
            other.notTaken - one.notTaken ||
            one.class.subjectCode.localeCompare(other.class.subjectCode) ||
            one.class.id.localeCompare(other.class.id),
        ),
      filter,
    );
  },
});

export const hasTimetable = query({
  needs: can.viewClass,
  input: noInput,
  async run(context) {
    const today = todayOf(context);
    return (await loadOwnTimetable(context, { from: today, to: today })).classes.some(
      ({ archivedAt }) => !archivedAt,
    );
  },
});
