import { id, idInput, studentChoiceInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { execute, executeOne, type Sql, sql } from '../../db/sql';
import { settleApprovals } from '../attendance/held-scans';
import { STAFF, takeUpLedClass } from '../classes/access';
import { insertClass } from '../classes/manage';
import { memberCondition, requireConfirmed } from '../colleges/directory';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { counted, DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';

export interface Seat {
  classId: string;
  studentId: string;
}

/** Approves every seat, whether it is new, pending or removed. Returns how many were not approved already. */
export async function enrollAll(context: ActorContext, seats: Seat[]): Promise<number> {
  const now = context.clock.now();
  await context.em.flush();
  const changed = await execute<Seat & { id: string }>(
    context.em,
    sql`insert into enrollment as e (id, created_at, class_id, student_id, status, approved_at)
        select gen_random_uuid(), ${now}, class_id, student_id, 'approved', ${now}
        from (select distinct * from unnest(${seats.map((seat) => seat.classId)}::uuid[], ${seats.map((seat) => seat.studentId)}::uuid[])
              seat (class_id, student_id)) seats
        on conflict (class_id, student_id) do update
        set status = 'approved', removed_at = null, approved_at = coalesce(e.approved_at, excluded.approved_at)
        where e.status <> 'approved'
        returning id, class_id as "classId", student_id as "studentId"`,
  );
  await settleApprovals(
    context,
    changed.map((enrollment) => enrollment.id),
  );
  for (const { classId, studentId } of changed) {
    context.events.publish(topics.roster(classId));
    context.events.publish(topics.person(studentId));
  }
  return changed.length;
}

/** A condition on `user_account`: whom staff may enrol. */
export const isEnrollable = sql`role = 'student' and confirmed and deactivated_at is null`;

function collegeIdOf({ college }: Class): string {
  if (college) return college.id;
  throw new DomainError(
    'CONFLICT',
    'This class belongs to no college, so its students must join by its code.',
  );
}

function findStudents({ em }: ActorContext, which: Sql) {
  return execute<{ id: string; name: string; roll: string | null }>(
    em,
    sql`select id, name, lower(roll_number) as roll from user_account where ${which} and ${isEnrollable}`,
  );
}

export async function findByRollNumbers(context: ActorContext, collegeId: string, rollNumbers: string[]) {
  const students = await findStudents(
    context,
    sql`college_id = ${collegeId} and lower(roll_number) = any(${rollNumbers.map((roll) => roll.toLowerCase())})`,
  );
  const found = new Set(students.map(({ roll }) => roll));
  return { students, notFound: [...new Set(rollNumbers.filter((roll) => !found.has(roll.toLowerCase())))] };
}

/** Adds everyone in a section, and everyone with one of the roll numbers, and says which numbers are nobody's. */
export const addStudents = command({
  roles: STAFF,
  input: studentChoiceInput.safeExtend({ classId: id() }),
  async run(context, { classId, rollNumbers = [], ...placement }) {
    const taught = await takeUpLedClass(context, classId);
    requireConfirmed(context);
    const collegeId = collegeIdOf(taught);
    const placed = Object.values(placement).some(Boolean)
      ? await findStudents(context, memberCondition(collegeId, placement))
      : [];
    const named = await findByRollNumbers(context, collegeId, rollNumbers);

    const addedCount = await enrollAll(
      context,
      [...placed, ...named.students].map((student) => ({ classId, studentId: student.id })),
    );
    if (addedCount > 0)
      audit(context, 'students.added', { class: taught, newValue: counted(addedCount, 'student') });
    return {
      class: taught,
      addedCount,
      notFound: named.notFound,
    };
  },
});

/** One class for each lab group on the roster, with the same teachers. The class itself stays. Splitting again fills them up. */
export const splitClass = command({
  roles: STAFF,
  input: idInput,
  async run(context, input) {
    const whole = await takeUpLedClass(context, input.id);
    requireConfirmed(context);
    if (whole.group) throw new DomainError('CONFLICT', "This is already one lab group's class.");
    const groups = await execute<{ group: string | null; studentIds: string[] }>(
      context.em,
      sql`select min(lab_group) as "group", array_agg(u.id::text) as "studentIds"
          from enrollment e join user_account u on u.id = e.student_id
          where e.class_id = ${whole.id} and e.status = 'approved' and u.college_id = ${collegeIdOf(whole)} and lab_group is not null
          group by lower(lab_group) order by 1`,
    );
    if (groups.length === 0)
      throw new DomainError(
        'CONFLICT',
        'No student of this class has a lab group. An admin sets those, in Manage Users.',
      );

    const {
      professor,
      subject,
      subjectName,
      subjectCode,
      collegeLabel,
      autoApprove,
      department,
      batch,
      section,
    } = whole;
    const same = { professor, subjectCode, department, batch, section };
    const siblings = await context.em.find(Class, { ...same, archivedAt: null });
    const parts = groups.map(({ group, studentIds }) => ({
      studentIds,
      part:
        siblings.find((sibling) => sibling.group?.toLowerCase() === group?.toLowerCase()) ??
        insertClass(context, { ...same, subject, subjectName, collegeLabel, autoApprove, group }),
    }));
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
      sql`insert into co_teacher select part, professor_id, last_day
          from co_teacher, unnest(${parts.map(({ part }) => part.id)}::uuid[]) part where class_id = ${whole.id} on conflict do nothing`,
    );
    const { ungrouped } = await executeOne<{ ungrouped: number }>(
      context.em,
      sql`select count(*)::int - ${parts.flatMap(({ studentIds }) => studentIds).length} as ungrouped
          from enrollment where class_id = ${whole.id} and status = 'approved'`,
    );
    return { classes: parts.map(({ part }) => part), ungroupedCount: ungrouped };
  },
});

/** The seats that a bulk step has yet to fill. It must not undo a removal that somebody made on purpose. */
export async function unfilled<Given extends Seat>({ em }: ActorContext, seats: Given[]): Promise<Given[]> {
  const settled = await execute<{ seat: string }>(
    em,
    sql`select class_id || ' ' || student_id as seat from enrollment
        where class_id = any(${[...new Set(seats.map(({ classId }) => classId))]}) and (status = 'approved' or removed_at is not null)`,
  );
  const taken = new Set(settled.map(({ seat }) => seat));
  return seats.filter(({ classId, studentId }) => !taken.has(`${classId} ${studentId}`));
}
