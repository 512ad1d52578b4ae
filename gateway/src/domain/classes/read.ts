import { idInput, idsInput, noInput, ROLES, searchInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { among, containing, execute, sql } from '../../db/sql';
import { isHeld } from '../attendance/counting';
import { byId } from '../core/by-id';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { query } from '../core/use-case';
import { findOwnClass, ownClassIds, STAFF } from './access';

export const readClass = query({
  roles: ROLES,
  input: idInput,
  run: (context, { id }) => findOwnClass(context, id),
});

export const listClasses = query({
  roles: STAFF,
  input: searchInput,
  run(context, { search, ...page }) {
    const like = search && { $ilike: containing(search) };
    const where = {
      id: among(ownClassIds(context)),
      ...(like && { $or: [{ subjectName: like }, { subjectCode: like }, { professor: { name: like } }] }),
    };
    return findPage(context.em, Class, { where, orderBy: { createdAt: 'desc' } }, page);
  },
});

export interface ClassFacts {
  id: string;
  joinCode: string;
  studentCount: number;
  pendingCount: number;
  heldSessionCount: number;
  minutes: number;
  rotating: boolean;
  rotationRequired: boolean;
}

/** What only a class's staff may know of it. */
export const readClassFacts = query({
  roles: STAFF,
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<ClassFacts>(
        context.em,
        sql`select c.id, c.join_code as "joinCode", c.session_minutes as minutes,
              c.rotating or k.rotation_required is true as rotating, k.rotation_required is true as "rotationRequired",
              (select count(*)::int from enrollment where class_id = c.id and status = 'approved') as "studentCount",
              (select count(*)::int from enrollment where class_id = c.id and status = 'pending') as "pendingCount",
              (select count(*)::int from attendance_session s
               where s.class_id = c.id and ${isHeld(context.clock.now())}) as "heldSessionCount"
            from class c left join college k on k.id = c.college_id
            where c.id = any(${ids}) and c.id in (${ownClassIds(context)})`,
      ),
    ),
});

/** How many marks deleting each class would remove. */
export const countClassMarks = query({
  roles: STAFF,
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<{ id: string; marks: number }>(
        context.em,
        sql`select c.id, (select count(*)::int from mark m join attendance_session s on s.id = m.session_id
                          where s.class_id = c.id) as marks
            from class c where c.id = any(${ids}) and c.id in (${ownClassIds(context)})`,
      ),
    ),
});

/** The topics on which the actor hears that a class of theirs changed. */
export const followOwnClasses = query({
  roles: ['professor', 'student'],
  input: noInput,
  async run(context) {
    const classes = await execute<{ id: string }>(
      context.em,
      sql`select id from (${ownClassIds(context)}) own (id)`,
    );
    const kinds = context.actor.role === 'student' ? [topics.class] : [topics.class, topics.roster];
    return [topics.person(context.actor.id), ...classes.flatMap(({ id }) => kinds.map((topic) => topic(id)))];
  },
});
