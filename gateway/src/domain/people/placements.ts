import { dayBefore, id, optional, type Placement, placementOf } from '@haazir/schema';
import { z } from 'zod';
import { execute, executeOne, Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { requireConfirmed } from '../access/members';
import { studentsOf, studentsOn } from '../college/listed-students';
import { findTerm } from '../college/terms';
import { collegeOf, type Context } from '../core/context';
import { sqlDepartmentKey, sqlLabelKey } from '../core/label-keys';
import { query } from '../core/use-case';

export interface PlacementChange {
  id: string;
  to: Placement;
}

/** Gives students new placements from a day on. What was in force before that day is kept, for the terms that had ended. */
export async function changePlacements(
  { em }: Context,
  changes: PlacementChange[],
  firstDay: string,
): Promise<void> {
  if (changes.length === 0) return;
  const ids = changes.map(({ id }) => id);
  // A first placement holds from the start.
  await execute(
    em,
    sql`insert into past_placement select id, ${firstDay}, department, batch, section, lab_group from ${studentsOn(dayBefore(firstDay))} u
        where id = any(${ids}) and num_nonnulls(department, batch, section, lab_group) > 0 on conflict do nothing`,
  );
  await execute(
    em,
    sql`delete from past_placement where user_id = any(${ids}) and replaced_on > ${firstDay}`,
  );
  await execute(
    em,
    sql`update user_account u set (department, batch, section, lab_group) = (given.department, given.batch, given.section, "group")
        from json_to_recordset(${JSON.stringify(changes.map(({ id, to }) => ({ id, ...placementOf(to) })))})
          as given (id uuid, department text, batch int, section text, "group" text) where u.id = given.id`,
  );
}

interface Placements {
  departments: string[];
  batches: number[];
  sections: string[];
  groups: string[];
}

/** The values that are in use, or that a term's students had, as choices for a filter. */
export const readPlacements = query({
  needs: can.lookUpStudents,
  input: z.object({ termId: optional(id()) }),
  async run(context, { termId }) {
    requireConfirmed(context);
    const people = termId ? studentsOf(await findTerm(context, termId, 'termId')) : sql`user_account`;
    // Filters ignore case, spacing and full stops, so each value is offered in one of its spellings.
    const values = (column: Sql, key: Sql) =>
      sql`array(select min(${column}) from used where ${column} is not null group by ${key} order by 1 limit 500)`;
    const labels = (column: Sql) => values(column, sqlLabelKey(column));
    return executeOne<Placements>(
      context.em,
      sql`with used as (select distinct department, batch, section, lab_group from ${people} u where college_id = ${collegeOf(context)})
          select ${values(sql`department`, sqlDepartmentKey(sql`department`))} as departments, ${values(sql`batch`, sql`batch`)} as batches,
            ${labels(sql`section`)} as sections, ${labels(sql`lab_group`)} as groups`,
    );
  },
});
