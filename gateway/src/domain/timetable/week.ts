import {
  day,
  id,
  labelKey,
  optional,
  pageInput,
  type Placement,
  placementInput,
  placementKey,
  placementLabel,
  room,
} from '@haazir/schema';
import { z } from 'zod';
import { Class } from '../../db/entities/class';
import { findByIds } from '../../db/find-by-sql';
import { execute, sql } from '../../db/sql';
import { mapInTurns } from '../../scheduling/in-turns';
import { can } from '../access/capabilities';
import { classIdsInScope, reaches } from '../access/classes';
import { findTerm } from '../college/terms';
import { type ActorContext, collegeOf, todayOf } from '../core/context';
import { slicePage } from '../core/paging';
import { query } from '../core/use-case';
import { clashesOf, type ClassSlot } from './clashes';
import { findSlots } from './slot-rows';

/** The weekly slots that hold on this day or later, of the term and of the others that are open, since they share professors and rooms. */
export async function slotsFrom(context: ActorContext, from: string, termId: string): Promise<ClassSlot[]> {
  const slots = await findSlots(
    context,
    sql`timetable_day is not null and (last_day is null or last_day >= ${from}) and class_id in (
      select c.id from class c join term t on t.id = c.term_id, term own
      where c.college_id = ${collegeOf(context)} and own.id = ${termId} and (c.archived_at is null or (t.id = own.id and c.archived_with_term))
        and daterange(t.first_day, t.last_day, '[]') && daterange(own.first_day, own.last_day, '[]'))`,
  );
  const classes = await findByIds(
    context.em,
    Class,
    slots.map(({ classId }) => classId),
  );
  return slots.flatMap((slot) => {
    const taught = classes.get(slot.classId);
    return taught ? Object.assign(slot, { class: taught }) : [];
  });
}

/** For each of a term's classes, the sections that its students are in, or else its own label's. */
async function sectionsByClass(
  context: ActorContext,
  termId: string,
): Promise<(Placement & { classId: string })[]> {
  return execute(
    context.em,
    sql`select distinct c.id as "classId", p.department, p.batch, p.section from class c, lateral (
        select u.department, u.batch, u.section from enrollment e join user_account u on u.id = e.student_id
        where e.class_id = c.id and e.status = 'approved' and u.college_id = c.college_id
        union all select c.department, c.batch, c.section where not exists (select from enrollment where class_id = c.id and status = 'approved')) p
      where c.term_id = ${termId} and c.id in (${classIdsInScope(context)}) and num_nonnulls(p.department, p.batch, p.section) > 0`,
  );
}

const termInput = z.object({ termId: id('Choose a term') });
const inOrder = (one: string, other: string) => one.localeCompare(other, 'en', { numeric: true });

/** The slots that hold on a day, which is today or else the nearest of the term's. */
export const listSlots = query({
  needs: can.viewTimetable,
  heavy: true,
  input: termInput.extend({
    ...pageInput.shape,
    on: day('The day'),
    section: optional(placementInput),
    professorId: optional(id()),
    room,
  }),
  async run(context, { termId, on: given, section, professorId, room: place, ...page }) {
    const term = await findTerm(context, termId, 'termId');
    const today = todayOf(context);
    const on = given ?? [term.firstDay ?? '', today, term.lastDay ?? '9'].sort()[1] ?? today;
    const all = await slotsFrom(context, on, termId);
    const attended =
      section &&
      new Set(
        (await sectionsByClass(context, termId))
          .filter((each) => placementKey(each) === placementKey(section))
          .map(({ classId }) => classId),
      );
    const shown = all.filter(
      (slot) =>
        slot.class.term?.id === termId &&
        reaches(context, context.actor, slot.class) &&
        slot.firstDay <= on &&
        (!attended || attended.has(slot.classId)) &&
        (!professorId || slot.class.professor.id === professorId) &&
        (!place || labelKey(slot.room ?? '') === labelKey(place)),
    );
    const { items, ...rest } = slicePage(shown, page);
    return {
      ...rest,
      items: await mapInTurns(items, (slot) => ({ ...slot, clashes: clashesOf(slot, all) }), context.hasGone),
    };
  },
});

/** What a term's week can be shown by. */
export const readWeekChoices = query({
  needs: can.viewTimetable,
  heavy: true,
  input: termInput,
  async run(context, { termId }) {
    await findTerm(context, termId, 'termId');
    const sections = new Map<string, Placement & { classIds: string[] }>();
    for (const { classId, ...section } of await sectionsByClass(context, termId))
      if (!sections.get(placementKey(section))?.classIds.push(classId))
        sections.set(placementKey(section), { ...section, classIds: [classId] });
    const rooms = await execute<{ room: string }>(
      context.em,
      sql`select distinct room from slot where room is not null and class_id in (select id from class where term_id = ${termId})`,
    );
    return {
      sections: [...sections.values()].sort((one, other) =>
        inOrder(placementLabel(one), placementLabel(other)),
      ),
      rooms: [...new Map(rooms.map((row) => [labelKey(row.room), row.room])).values()].sort(inOrder),
    };
  },
});
