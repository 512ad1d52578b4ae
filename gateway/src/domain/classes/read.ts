import {
  type ClassFilter,
  classFilterInput,
  DAY,
  departmentKey,
  idInput,
  idsInput,
  noInput,
  pageInput,
  startOfNextDay,
  zoneOf,
} from '@haazir/schema';
import type { FilterQuery } from '@mikro-orm/core';
import { Class } from '../../db/entities/class';
import { among, containing, execute, executePrepared, sql, type Sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope, findClass } from '../access/classes';
import { coveredClassIds } from '../access/cover';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { query } from '../core/use-case';
import { isHeld } from '../ledger/places';
import { sqlDepartmentKey } from '../core/label-keys';

export const readClass = query({
  needs: can.viewClass,
  input: idInput,
  run: (context, { id }) => findClass(context, id),
});

/** Archived classes are left out, unless they are asked for, or a whole term is. */
export function inTermOrArchive({ termId, archived }: Pick<ClassFilter, 'termId' | 'archived'>) {
  return {
    ...(termId && { term: termId }),
    ...((!termId || archived !== undefined) && { archivedAt: archived ? { $ne: null } : null }),
  };
}

/** A class is the department's that its label names or, if that names none, its professor's. */
function ofDepartment(name: string): Sql {
  return sql`select c.id from class c join user_account p on p.id = c.professor_id
    where ${sqlDepartmentKey(sql`coalesce(c.department, p.department)`)} = ${departmentKey(name)}`;
}

/** The actor's classes that the filter keeps. */
export function classCondition(
  context: ActorContext,
  { ids, search, createdThrough, archived, idle, termId, department }: ClassFilter,
): FilterQuery<Class> {
  const now = context.clock.now();
  const lately = new Date(+now - 14 * DAY);
  const unused = sql`select id from class c where not exists
    (select from attendance_session s where class_id = c.id and ${isHeld(now)} and end_time > ${lately})
    and (created_at <= ${lately} or exists (select from attendance_session s where class_id = c.id and ${isHeld(now)}))`;
  // Every word must be somewhere, so that "cs201 b" finds one section.
  const words = (search?.split(/\s+/) ?? []).map((word) => {
    const [part, whole] = [{ $ilike: containing(word) }, { $ilike: containing(word).slice(1, -1) }];
    const inNames =
      word.length > 1
        ? [{ subjectName: part }, { subjectCode: part }, { professor: { name: part } }, { department: part }]
        : [];
    return {
      $or: [
        ...inNames,
        { section: whole },
        { group: whole },
        ...(/^\d{4}$/.test(word) ? [{ batch: Number(word) }] : []),
      ],
    };
  });
  return {
    $and: [
      { id: among(classIdsInScope(context)) },
      ...(ids ? [{ id: ids }] : []),
      ...(idle ? [{ id: among(unused) }] : []),
      ...(department ? [{ id: among(ofDepartment(department)) }] : []),
      ...words,
    ],
    ...inTermOrArchive({ termId, archived }),
    ...(createdThrough && { createdAt: { $lt: startOfNextDay(createdThrough, zoneOf(context.actor)) } }),
  };
}

export const listClasses = query({
  needs: can.viewAttendance,
  input: classFilterInput.extend(pageInput.shape),
  run(context, { first, after, ...filter }) {
    const orderBy = { createdAt: 'desc', subjectCode: 'asc', section: 'asc', group: 'asc' } as const;
    return findPage(context.em, Class, { where: classCondition(context, filter), orderBy }, { first, after });
  },
});

interface ClassFacts {
  id: string;
  /** Null for a colleague who only covers a lecture. */
  joinCode: string | null;
  studentCount: number;
  pendingCount: number;
  heldSessionCount: number;
  minutes: number;
  periods: number;
  rotating: boolean;
  rotationRequired: boolean;
}

/** What only a class's staff may know of it. */
export const readClassFacts = query({
  needs: can.viewAttendance,
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<ClassFacts>(
        context.em,
        sql`select c.id, case when is_own then c.join_code end as "joinCode", c.session_minutes as minutes, c.session_periods as periods,
              c.rotating or k.rotation_required is true as rotating, k.rotation_required is true as "rotationRequired",
              (select count(*)::int from enrollment where class_id = c.id and status = 'approved') as "studentCount",
              (select count(*)::int from enrollment where class_id = c.id and status = 'pending' and is_own) as "pendingCount",
              (select count(*)::int from attendance_session s
               where s.class_id = c.id and ${isHeld(context.clock.now())}) as "heldSessionCount"
            from class c left join college k on k.id = c.college_id, lateral (select c.id in (${classIdsInScope(context)}) as is_own) own
            where c.id = any(${ids}) and (is_own or c.id in (${coveredClassIds(context)}))`,
      ),
    ),
});

/** How many marks, and students' figures brought forward, deleting each class would remove. */
export const countClassMarks = query({
  needs: can.viewAttendance,
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<{ id: string; marks: number; brought: number }>(
        context.em,
        sql`select c.id, (select count(*)::int from mark m join attendance_session s on s.id = m.session_id
                          where s.class_id = c.id) as marks,
              (select count(*)::int from enrollment where class_id = c.id and brought_total > 0) as brought
            from class c where c.id = any(${ids}) and c.id in (${classIdsInScope(context)})`,
      ),
    ),
});

/** The topics on which the actor hears that a class of theirs changed. */
export const followOwnClasses = query({
  needs: can.followClasses,
  input: noInput,
  async run(context) {
    const classes = await executePrepared<{ id: string }>(
      context.em,
      sql`select id from (${classIdsInScope(context)} union ${coveredClassIds(context)}) own (id)`,
    );
    const kinds = context.scope === 'own' ? [topics.class] : [topics.class, topics.roster];
    return [topics.person(context.actor.id), ...classes.flatMap(({ id }) => kinds.map((topic) => topic(id)))];
  },
});
