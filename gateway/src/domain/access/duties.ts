import { departmentKey } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { type Sql, sql } from '../../db/sql';
import type { Grant } from '../core/capability';
import { sqlDepartmentKey, sqlLabelKey } from '../core/label-keys';

// What a duty reaches. An account keeps one spelling of its department, so those are compared as they are.

/** Whether duty `d` is in force at this moment. Its holder must still be a confirmed, active professor of its college. */
export function isInForce(now: Date): Sql {
  return sql`exists (select from user_account holder join college k on k.id = holder.college_id
    where holder.id = d.user_id and k.id = d.college_id and holder.confirmed and holder.deactivated_at is null
      and daterange(d.first_day, d.last_day, '[]') @> (${now}::timestamptz at time zone k.time_zone)::date)`;
}

/** Whether duty `d` has student `u` in its care. */
export const coversStudent = sql`(u.college_id = d.college_id and case d.kind
  when 'head' then u.department = d.department
  when 'adviser' then case
    when d.section is null then exists (select from advisee where duty_id = d.id and student_id = u.id)
    when (d.department is null or u.department = d.department) and (d.batch is null or u.batch = d.batch)
      then ${sqlLabelKey(sql`u.section`)} = ${sqlLabelKey(sql`d.section`)} end
  else true end)`;

/** Selects the ids of the students whom a head's or an adviser's duties add. */
export function studentsByDuty({ duties }: Grant): Sql {
  return sql`select u.id from duty d join user_account u on u.role = 'student' and u.college_id = d.college_id and ${coversStudent}
    where d.id = any(${duties.map(({ id }) => id)}::uuid[])`;
}

export function departmentsOf({ duties }: Pick<Grant, 'duties'>): string[] {
  return duties.flatMap(({ kind, department }) =>
    kind === 'head' && department ? departmentKey(department) : [],
  );
}

/** A class is the department's that its label names or, if that names none, its professor's. */
export function isHeadOf(grant: Grant, { department, professor }: Class): boolean {
  return departmentsOf(grant).includes(departmentKey(department ?? professor.department ?? ''));
}

/** The same in SQL: selects the ids of a head's classes. Undefined for anyone else. */
export function classesByDuty(grant: Grant, collegeId: string | null): Sql | undefined {
  const keys = departmentsOf(grant);
  return keys.length > 0
    ? sql`select c.id from class c join user_account p on p.id = c.professor_id
        where c.college_id = ${collegeId} and ${sqlDepartmentKey(sql`coalesce(c.department, p.department)`)} = any(${keys}::text[])`
    : undefined;
}
