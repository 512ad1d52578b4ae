import { idInput, placementKey } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { lockClassForUpdate } from '../access/classes';
import { refuseIfOnlyOfficeCreates } from '../access/viewer';
import { requireConfirmed } from '../access/members';
import { insertClass, likenessOf } from '../classes/manage';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { sqlLabelKey } from '../core/label-keys';
import { command } from '../core/use-case';
import { collegeIdOf, enrollAll, unfilled } from './add';

/**
 * The lab classes that it already has: those split from it, and then any with its label that was made some other way
 * and holds none but its students. Another section's labs may bear the same label, and must not be taken for its own.
 */
async function findParts({ em }: ActorContext, whole: Class): Promise<Class[]> {
  const { professor, term, subjectCode, department, batch, section } = whole;
  const label = { professor, term, subjectCode, department, batch, section };
  const alike = await em.find(Class, { ...label, splitFromId: null, archivedAt: null });
  // Asked apart: as one statement, on tables with no statistics yet, it would be planned as loops within loops.
  const withStrangers = await execute<{ id: string }>(
    em,
    sql`select distinct class_id as id from enrollment
        where class_id = any(${alike.map(({ id }) => id)}::uuid[]) and status = 'approved'
          and student_id not in (select student_id from enrollment where class_id = ${whole.id})`,
  );
  return [
    ...(await em.find(Class, { splitFromId: whole.id, term, archivedAt: null })),
    ...alike.filter(({ id }) => !withStrangers.some((other) => other.id === id)),
  ];
}

/** One class for each lab group on the roster, with the same teachers. The class itself stays. Splitting again fills them up. */
export const splitClass = command({
  needs: can.enrollStudents,
  input: idInput,
  async run(context, input) {
    await refuseIfOnlyOfficeCreates(context);
    const whole = await lockClassForUpdate(context, input.id);
    requireConfirmed(context);
    if (whole.group) throw new DomainError('CONFLICT', "This is already one lab group's class.");
    const groups = await execute<{ group: string | null; studentIds: string[] }>(
      context.em,
      sql`select min(lab_group) as "group", array_agg(u.id::text) as "studentIds"
          from enrollment e join user_account u on u.id = e.student_id
          where e.class_id = ${whole.id} and e.status = 'approved' and u.college_id = ${collegeIdOf(whole)} and lab_group is not null
          group by ${sqlLabelKey(sql`lab_group`)} order by 1`,
    );
    if (groups.length === 0)
      throw new DomainError(
        'CONFLICT',
        'No student of this class has a lab group. An admin sets those, in Manage Users.',
      );

    const existing = await findParts(context, whole);
    const parts = groups.map(({ group, studentIds }) => {
      const part =
        existing.find((other) => placementKey({ group: other.group }) === placementKey({ group })) ??
        // Its roster is the group's, so a student of another group cannot scan their way in.
        insertClass(context, { ...likenessOf(whole), group, joiningOpen: false });
      part.splitFromId = whole.id;
      return { part, studentIds };
    });
    await enrollAll(
      context,
      await unfilled(
        context,
        parts.flatMap(({ part, studentIds }) =>
          studentIds.map((studentId) => ({ classId: part.id, studentId })),
        ),
      ),
    );
    await execute(
      context.em,
      sql`insert into co_teacher (class_id, professor_id, first_day, last_day) select part, professor_id, first_day, last_day
          from co_teacher, unnest(${parts.map(({ part }) => part.id)}::uuid[]) part where class_id = ${whole.id}
            and professor_id <> (select professor_id from class where id = part) on conflict do nothing`,
    );
    const { ungrouped } = await executeOne<{ ungrouped: number }>(
      context.em,
      sql`select count(*)::int - ${parts.flatMap(({ studentIds }) => studentIds).length} as ungrouped
          from enrollment where class_id = ${whole.id} and status = 'approved'`,
    );
    return { classes: parts.map(({ part }) => part), ungroupedCount: ungrouped };
  },
});
