import { id, reason, studentChoiceInput } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { execute, type Sql, sql } from '../../db/sql';
import { filterInTurns } from '../../scheduling/in-turns';
import { can } from '../access/capabilities';
import { lockClassForUpdate } from '../access/classes';
import { memberCondition, requireConfirmed } from '../access/members';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { counted, DomainError } from '../core/domain-error';
import { command } from '../core/use-case';
import { admitStudents, type Admitted } from '../ledger/admissions';
import { forgetRejections } from './rejected';

export interface Seat {
  classId: string;
  studentId: string;
}

/** Approves every seat, whether it is new, pending or removed. Returns how many were not approved already. */
export async function enrollAll(context: ActorContext, seats: Seat[], why?: string): Promise<number> {
  const now = context.clock.now();
  await context.em.flush();
  const approve = () =>
    execute<Admitted>(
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
  const ids = await admitStudents(context, approve, why);
  await forgetRejections(context, ids);
  return ids.length;
}

/** A condition on `user_account`: whom staff may enrol. */
export const isEnrollable = sql`role = 'student' and confirmed and deactivated_at is null`;

export function collegeIdOf({ college }: Class): string {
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

/** Adds a section, less those who were removed, and everyone with one of the roll numbers. It says whom it did not add. */
export const addStudents = command({
  needs: can.enrollStudents,
  input: studentChoiceInput.safeExtend({ classId: id(), reason }),
  async run(context, { classId, rollNumbers = [], reason: why, ...placement }) {
    const taught = await lockClassForUpdate(context, classId);
    requireConfirmed(context);
    const collegeId = collegeIdOf(taught);
    const placed = Object.values(placement).some(Boolean)
      ? await findStudents(context, memberCondition(collegeId, placement))
      : [];
    const named = await findByRollNumbers(context, collegeId, rollNumbers);

    const removed = byId(
      await execute<{ id: string }>(
        context.em,
        sql`select student_id as id from enrollment where class_id = ${classId} and removed_at is not null`,
      ),
    );
    for (const student of named.students) removed.delete(student.id);
    const added = [...placed, ...named.students].filter((student) => !removed.has(student.id));
    const addedCount = await enrollAll(
      context,
      added.map((student) => ({ classId, studentId: student.id })),
      why,
    );
    if (addedCount > 0)
      audit(context, 'students.added', { class: taught, newValue: counted(addedCount, 'student') });
    return {
      class: taught,
      addedCount,
      notFound: named.notFound,
      leftOut: placed
        .filter((student) => removed.has(student.id))
        .map(({ name }) => name)
        .sort(),
    };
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
  return filterInTurns(seats, ({ classId, studentId }) => !taken.has(`${classId} ${studentId}`));
}
