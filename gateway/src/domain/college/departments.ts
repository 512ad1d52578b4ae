import {
  departmentInput,
  departmentKey,
  id,
  idInput,
  labelKey,
  pageInput,
  type Placement,
} from '@haazir/schema';
import { z } from 'zod';
import { execute, Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import { type ActorContext, collegeOf, type Context } from '../core/context';
import { DomainError, notFound, refuseInvalid } from '../core/domain-error';
import { sqlDepartmentKey, sqlLabelKey } from '../core/label-keys';
import { slicePage } from '../core/paging';
import { command, query } from '../core/use-case';
import { lockCollegeForUpdate } from './for-update';

// People, duties and classes hold their department's name. A rename or a merge rewrites them, but never a closed term.

interface Department {
  id: string;
  name: string;
}

/**
 * Gives a way to put any placement in the college's own spelling, and a way to store the departments that were new.
 * A department's former name leads to its present one, so that an old sheet undoes no rename.
 */
export async function loadSpellings({ em }: Context, collegeId: string) {
  const used = (
    column: Sql,
  ) => sql`select mode() within group (order by ${column} collate "C") from user_account
    where college_id = ${collegeId} and ${column} is not null group by ${sqlLabelKey(column)}`;
  const rows = await execute<{ part: 'department' | 'section' | 'group'; key: string | null; name: string }>(
    em,
    sql`select 'department' as part, null as key, name from department where college_id = ${collegeId}
        union all select 'department', f.name_key, name from former_department_name f join department d on d.id = department_id where f.college_id = ${collegeId}
        union all select 'section', null, * from (${used(sql`section`)}) s
        union all select 'group', null, * from (${used(sql`lab_group`)}) g`,
  );
  const keyOf = (part: string, name: string) =>
    `${part} ${(part === 'department' ? departmentKey : labelKey)(name)}`;
  const known = new Map(rows.map(({ part, key, name }) => [keyOf(part, key ?? name), name]));
  const added: string[] = [];

  function spellParts<Placed extends Placement>(
    placed: Placed,
    parts: ('department' | 'section' | 'group')[],
  ): Placed {
    const spelt = { ...placed };
    for (const part of parts) {
      const typed = placed[part];
      if (!typed) continue;
      const key = keyOf(part, typed);
      if (!known.has(key) && part === 'department') added.push(typed);
      if (!known.has(key)) known.set(key, typed);
      Object.assign(spelt, { [part]: known.get(key) });
    }
    return spelt;
  }

  /** Only those that somebody, some class or some duty now has. */
  async function storeDepartments(): Promise<void> {
    if (added.length === 0) return;
    await em.flush();
    await execute(
      em,
      sql`insert into department select gen_random_uuid(), ${collegeId}, name, ${sqlDepartmentKey(sql`name`)} from unnest(${added}::text[]) name
          where name in (select department from user_account where college_id = ${collegeId} union select department from class where college_id = ${collegeId}
            union select department from duty where college_id = ${collegeId})
          on conflict do nothing`,
    );
  }
  return {
    spell: <Placed extends Placement>(placed: Placed) =>
      spellParts(placed, ['department', 'section', 'group']),
    /** A class's section and group are part of its name, and stay as they were typed. */
    spellLabel: <Placed extends Placement>(label: Placed) => spellParts(label, ['department']),
    storeDepartments,
  };
}

function departmentsOf(context: ActorContext) {
  const college = collegeOf(context);
  const countIn = (
    table: Sql,
    which: Sql,
  ) => sql`(select ${sqlDepartmentKey(sql`department`)} as name_key, count(*)::int
    from ${table} where college_id = ${college} and ${which} group by 1)`;
  return execute<Department & { personCount: number; classCount: number }>(
    context.em,
    sql`select id, name, coalesce(people.count, 0) as "personCount", coalesce(classes.count, 0) as "classCount" from department
        left join ${countIn(sql`user_account`, sql`deactivated_at is null`)} people using (name_key)
        left join ${countIn(sql`class`, sql`archived_at is null`)} classes using (name_key)
        where college_id = ${college} order by name_key`,
  );
}

export const listDepartments = query({
  needs: can.viewCollege,
  input: pageInput,
  run: async (context, page) => slicePage(await departmentsOf(context), page),
});

async function findDepartment(
  context: ActorContext,
  departmentId: string,
  field?: string,
): Promise<Department> {
  const [found] = await execute<Department>(
    context.em,
    sql`select id, name from department where id = ${departmentId} and college_id = ${collegeOf(context)}`,
  );
  if (!found) throw notFound('Department', field);
  return found;
}

/** Gives everyone and everything of one department the other's name, and remembers the old name as leading there. */
async function replaceName(context: ActorContext, old: Department, next: Department): Promise<void> {
  const college = collegeOf(context);
  const isOld = sql`${sqlDepartmentKey(sql`department`)} = ${sqlDepartmentKey(sql`${old.name}`)}`;
  const isChangeable = sql`college_id = ${college} and term_id in (select id from term where closed_at is null)`;
  for (const statement of [
    sql`update user_account set department = ${next.name} where college_id = ${college} and ${isOld}`,
    sql`update past_placement set department = ${next.name} where user_id in (select id from user_account where college_id = ${college}) and ${isOld}`,
    sql`update duty set department = ${next.name} where college_id = ${college} and ${isOld}`,
    sql`update class set department = ${next.name} where ${isChangeable} and ${isOld}`,
    sql`update former_department_name set department_id = ${next.id} where department_id = ${old.id}`,
    sql`insert into former_department_name values (${college}, ${departmentKey(old.name)}, ${next.id}) on conflict do nothing`,
    sql`delete from former_department_name where college_id = ${college} and name_key = ${departmentKey(next.name)}`,
  ])
    await execute(context.em, statement);
}

export const renameDepartment = command({
  needs: can.manageCollege,
  input: departmentInput.extend(idInput.shape),
  async run(context, { id: departmentId, name }) {
    const college = await lockCollegeForUpdate(context);
    const old = await findDepartment(context, departmentId);
    const key = sqlDepartmentKey(sql`${name}`);
    const [twin] = await execute<Department>(
      context.em,
      sql`select name from department where college_id = ${college.id} and name_key = ${key} and id <> ${old.id}`,
    );
    if (twin)
      throw new DomainError(
        'ALREADY_EXISTS',
        `There is already a department called ${twin.name}. Merge the two instead.`,
        { field: 'name' },
      );
    await replaceName(context, old, { id: old.id, name });
    await execute(
      context.em,
      sql`update department set name = ${name}, name_key = ${key} where id = ${old.id}`,
    );
    if (name !== old.name) audit(context, 'department.renamed', { oldValue: old.name, newValue: name });
    return byId(await departmentsOf(context)).get(old.id);
  },
});

export const mergeDepartments = command({
  needs: can.manageCollege,
  input: z.object({ id: id(), intoId: id('Choose the department to keep') }),
  async run(context, input) {
    await lockCollegeForUpdate(context);
    const [old, kept] = [
      await findDepartment(context, input.id),
      await findDepartment(context, input.intoId, 'intoId'),
    ];
    if (old.id === kept.id) refuseInvalid([{ field: 'intoId', message: 'Choose another department' }]);
    await replaceName(context, old, kept);
    await execute(context.em, sql`delete from department where id = ${old.id}`);
    audit(context, 'department.merged', { oldValue: old.name, newValue: kept.name });
    return old;
  },
});
