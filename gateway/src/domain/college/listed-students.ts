import { idInput, type Placement } from '@haazir/schema';
import { Term } from '../../db/entities/term';
import { execute, sql, Sql } from '../../db/sql';
import { can } from '../access/capabilities';
import type { Context } from '../core/context';
import { sqlDepartmentKey, sqlLabelKey } from '../core/label-keys';
import { query } from '../core/use-case';
import { hasFigures } from '../ledger/spans';
import { findTerm } from './terms';

// Students as lists show them. Each fragment has these columns, so `membersInScope` fits any of them.
const COLUMNS = sql`name, email, roll_number, roll_key, college_id, college_name, department, batch, section, lab_group, left_at`;

/** Someone whom release 1.0.0 deactivated has no leaving day, and is in no shortage list. */
const leftAt = sql`coalesce(u.left_at, case when u.deactivated_at is not null then 'epoch'::timestamptz end)`;

/** Everyone as they are now, with the placement that is in force on the day or, with no day, their latest. */
export function studentsOn(day: string | null): Sql {
  const placed = sql`department, batch, section, lab_group`;
  const inForce = day
    ? sql`select ${placed} from (select ${placed}, replaced_on from past_placement where user_id = u.id and replaced_on > ${day}
        union all select u.department, u.batch, u.section, u.lab_group, 'infinity') each order by replaced_on limit 1`
    : sql`select u.department, u.batch, u.section, u.lab_group`;
  return sql`(select u.id, u.role, u.name, email, roll_number, roll_key, college_id,
      (select name from college where id = u.college_id) as college_name, placed.*, ${leftAt} as left_at
    from user_account u, lateral (${inForce}) placed where role = 'student')`;
}

/** Those who have a class in the term, placed as at its end. A closed term has its own copy of them. */
export function studentsOf(term: Term): Sql {
  return term.closedAt
    ? sql`(select student_id as id, 'student' as role, ${COLUMNS} from closed_term_student where term_id = ${term.id})`
    : sql`(select * from ${studentsOn(term.lastDay)} u where id in (
        select student_id from enrollment e join class c on c.id = e.class_id where c.term_id = ${term.id} and ${hasFigures}))`;
}

/** For a list of everything archived: each as their last closed term has them, or else as they are now. */
export function studentsOfArchive(collegeId: string): Sql {
  return sql`(select distinct on (id) * from (
      select student_id as id, 'student' as role, s.name, s.email, s.roll_number, s.roll_key, s.college_id, college_name,
        s.department, s.batch, s.section, s.lab_group, coalesce(case when u.left_at is null then ${leftAt} end, s.left_at) as left_at, closed_at
      from closed_term_student s join term t on t.id = term_id join user_account u on u.id = student_id where t.college_id = ${collegeId}
      union all select *, '-infinity' from ${studentsOn(null)} u where college_id = ${collegeId}) each
    order by id, closed_at desc)`;
}

/** Copies what a term's lists take from outside it: its students' details, and their leave. */
export async function copyStudentsInto({ em }: Context, term: Term): Promise<void> {
  await execute(
    em,
    sql`insert into closed_term_student (term_id, student_id, ${COLUMNS}) select ${term.id}, id, ${COLUMNS} from ${studentsOf(term)} u`,
  );
  await execute(
    em,
    sql`insert into closed_term_leave select gen_random_uuid(), term_id, student_id, kind, start_time, end_time
        from leave_request l join closed_term_student using (student_id)
        where term_id = ${term.id} and l.college_id = ${term.collegeId} and state = 'approved'`,
  );
}

interface Cohort extends Placement {
  studentCount: number;
}

/** A term's students who have not left, by department, batch and section. */
export const listCohorts = query({
  needs: can.viewCollege,
  input: idInput,
  async run(context, { id }) {
    const term = await findTerm(context, id);
    return execute<Cohort>(
      context.em,
      sql`select min(department) as department, batch, min(section) as section, count(*)::int as "studentCount"
          from ${studentsOf(term)} u where college_id = ${term.collegeId}
            and id in (select id from user_account where college_id = ${term.collegeId} and deactivated_at is null)
          group by ${sqlDepartmentKey(sql`department`)}, batch, ${sqlLabelKey(sql`section`)} order by 2, 1, 3 limit 1000`,
    );
  },
});
