import {
  approvalRulesInput,
  type Desk,
  LEAVE_KINDS,
  type LeaveKind,
  noInput,
  OUTCOME_NAMES,
} from '@haazir/schema';
import { College } from '../../db/entities/college';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { collegeOf, type Context } from '../core/context';
import { command, query } from '../core/use-case';
import { lockCollegeForUpdate } from './for-update';

interface LeaveRoute {
  kind: LeaveKind;
  /** With none, an admin decides. */
  steps: Desk[];
  /** Counted from the leave's last day. */
  applyWithinDays: number | null;
}

/** One for each kind of leave. */
export async function leaveRoutesOf({ em }: Context, collegeId: string): Promise<LeaveRoute[]> {
  const stored = await execute<LeaveRoute>(
    em,
    sql`select kind, string_to_array(steps, ',') as steps, apply_within_days as "applyWithinDays" from leave_route where college_id = ${collegeId}`,
  );
  return LEAVE_KINDS.map(
    (kind) => stored.find((route) => route.kind === kind) ?? { kind, steps: [], applyWithinDays: null },
  );
}

async function rulesOf(context: Context, { id, changeWithinDays, onlyOfficeCreatesClasses }: College) {
  return { id, changeWithinDays, onlyOfficeCreatesClasses, leaveRoutes: await leaveRoutesOf(context, id) };
}

function linesOf({
  changeWithinDays,
  onlyOfficeCreatesClasses,
  leaveRoutes,
}: Awaited<ReturnType<typeof rulesOf>>) {
  return [
    `Days to change a session: ${changeWithinDays ?? 'any'}`,
    `Only the office creates classes: ${onlyOfficeCreatesClasses ? 'yes' : 'no'}`,
    ...leaveRoutes.map(
      ({ kind, steps, applyWithinDays }) =>
        `${OUTCOME_NAMES[kind][1]}: ${steps.join(', then ') || 'admin'}; days to apply: ${applyWithinDays ?? 'any'}`,
    ),
  ];
}

export const readApprovalRules = query({
  needs: can.viewCollege,
  input: noInput,
  run: async (context) => rulesOf(context, await context.em.findOneOrFail(College, collegeOf(context))),
});

/** Replaces them all. Requests that are waiting keep the steps that they began with. */
export const setApprovalRules = command({
  needs: can.manageCollege,
  input: approvalRulesInput,
  async run(context, { changeWithinDays = null, onlyOfficeCreatesClasses, leaveRoutes }) {
    const { em } = context;
    const college = await lockCollegeForUpdate(context);
    const before = linesOf(await rulesOf(context, college));
    Object.assign(college, { changeWithinDays, onlyOfficeCreatesClasses });
    await execute(em, sql`delete from leave_route where college_id = ${college.id}`);
    for (const { kind, steps, applyWithinDays = null } of leaveRoutes)
      await execute(
        em,
        sql`insert into leave_route values (${college.id}, ${kind}, ${steps.join()}, ${applyWithinDays})`,
      );
    const rules = await rulesOf(context, college);
    for (const [index, newValue] of linesOf(rules).entries())
      if (newValue !== before[index]) audit(context, 'policy.updated', { oldValue: before[index], newValue });
    return rules;
  },
});
