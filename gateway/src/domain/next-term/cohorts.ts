import { type Placement, placementKey } from '@haazir/schema';
import { Term } from '../../db/entities/term';
import { execute, sql } from '../../db/sql';
import { listed } from '../../sheets/phrases';
import { coversStudent } from '../access/duties';
import { studentsOf } from '../college/listed-students';
import type { ActorContext } from '../core/context';
import { changePlacements, type PlacementChange } from '../people/placements';
import { deactivate } from '../people/status';

/** What becomes of the students of one department, batch and section. */
export interface CohortPlan {
  from: Placement;
  /** A part that is left out stays as it is. */
  to?: Placement;
  leaves?: boolean;
}

export function promoted(placed: Placement, to: Placement = {}): Placement {
  const { department, batch, section, group } = placed;
  return {
    department: to.department ?? department,
    batch: to.batch ?? batch,
    section: to.section ?? section,
    group,
  };
}

/** Each duty that has some of these students in its care, with them. */
function dutiesOver({ em }: ActorContext, changes: PlacementChange[], firstDay: string) {
  return execute<{ id: string; name: string; studentIds: string[] }>(
    em,
    sql`select d.id, holder.name, json_agg(u.id) as "studentIds"
        from duty d join user_account holder on holder.id = d.user_id join user_account u on u.college_id = d.college_id and ${coversStudent}
        where d.kind in ('adviser', 'head') and coalesce(d.last_day >= ${firstDay}, true) and u.id = any(${changes.map(({ id }) => id)}::uuid[])
        group by d.id, holder.name order by holder.name`,
  );
}

/** Some colleges keep an adviser with the section and some with its students, so the admin is told, and decides. */
async function promote(context: ActorContext, changes: PlacementChange[], firstDay: string) {
  const before = await dutiesOver(context, changes, firstDay);
  await changePlacements(context, changes, firstDay);
  const after = new Map(
    (await dutiesOver(context, changes, firstDay)).map(({ id, studentIds }) => [id, new Set(studentIds)]),
  );
  const losers = before.filter(({ id, studentIds }) => studentIds.some((each) => !after.get(id)?.has(each)));
  const names = listed([...new Set(losers.map(({ name }) => name))]);
  return names
    ? [
        `Promoted students leave the care of ${names}, since a duty stays with its section or department. Give new ones under Users, Duties.`,
      ]
    : [];
}

/** Students are taken as the previous term has them, so a second run promotes nobody twice. */
export async function promoteCohorts(
  context: ActorContext,
  previous: Term,
  firstDay: string,
  cohorts: CohortPlan[],
  spell: (placed: Placement) => Placement,
) {
  await context.em.flush();
  const students = await execute<Placement & { id: string; present: Placement; isPlaced: boolean }>(
    context.em,
    sql`select was.id, was.department, was.batch, was.section,
          json_build_object('department', u.department, 'batch', u.batch, 'section', u.section, 'group', u.lab_group) as present,
          exists (select from past_placement where user_id = u.id and replaced_on >= ${firstDay}) as "isPlaced"
        from ${studentsOf(previous)} was join user_account u on u.id = was.id
        where u.college_id = ${previous.collegeId} and deactivated_at is null order by u.id for no key update of u`,
  );
  const plans = new Map(cohorts.map((cohort) => [placementKey(cohort.from), cohort]));
  const [changes, leavers]: [PlacementChange[], string[]] = [[], []];
  for (const { id, present, isPlaced, ...placed } of students) {
    const plan = plans.get(placementKey(spell(placed)));
    const to = promoted(present, plan?.to);
    if (plan?.leaves) leavers.push(id);
    else if (!isPlaced && placementKey(to) !== placementKey(present)) changes.push({ id, to });
  }
  const notes = await promote(context, changes, firstDay);
  await deactivate(context, sql`id = any(${leavers})`, {});
  return { promotedCount: changes.length, leftCount: leavers.length, notes };
}
