import type { UserFilter } from '@haazir/schema';
import { containing, Sql, sql } from '../../db/sql';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError } from '../core/domain-error';
import { sqlDepartmentKey, sqlLabelKey } from '../core/label-keys';
import { can } from './capabilities';
import { holds } from './classes';
import { departmentsOf, studentsByDuty } from './duties';

export const STATUS_CONDITIONS = {
  active: sql`deactivated_at is null and confirmed and (password_hash is not null or sso_subject is not null)`,
  unconfirmed: sql`deactivated_at is null and not confirmed`,
  notActivated: sql`deactivated_at is null and confirmed and password_hash is null and sso_subject is null`,
  deactivated: sql`deactivated_at is not null`,
};

/** A condition on `user_account`: those of a college's professors and students whom the filter keeps. */
export function memberCondition(
  collegeId: string,
  { ids, search, role, teaching, status, department, batch, section, group }: UserFilter,
): Sql {
  const like = containing(search ?? '');
  const conditions = [
    ids && sql`id = any(${ids}::uuid[])`,
    search && sql`(name ilike ${like} or email ilike ${like} or roll_number ilike ${like})`,
    role && sql`role = ${role}`,
    teaching !== undefined && sql`teaching = ${teaching}`,
    status && STATUS_CONDITIONS[status],
    department && sql`${sqlDepartmentKey(sql`department`)} = ${sqlDepartmentKey(sql`${department}`)}`,
    batch && sql`batch = ${batch}`,
    section && sql`${sqlLabelKey(sql`section`)} = ${sqlLabelKey(sql`${section}`)}`,
    group && sql`${sqlLabelKey(sql`lab_group`)} = ${sqlLabelKey(sql`${group}`)}`,
  ];
  return conditions.reduce<Sql>(
    (all, one) => (one ? sql`${all} and ${one}` : all),
    sql`college_id = ${collegeId} and role <> 'college_admin'`,
  );
}

/** Selects the ids of the students of whom the actor may know everything. A teacher, as such, has none. */
export function studentIdsInScope(context: ActorContext): Sql {
  return context.scope === 'college'
    ? sql`select id from user_account where college_id = ${collegeOf(context)} and role = 'student'`
    : studentsByDuty(context);
}

/** Whether the actor is this student, or has them in their care. */
export function isOwnOrInCare(context: ActorContext, student = sql`student_id`): Sql {
  return context.scope === 'own'
    ? sql`${student} = ${context.actor.id}`
    : sql`${student} in (${studentIdsInScope(context)})`;
}

/** Those of them whom the use case may look at. A head has the department's staff too. A filter only ever narrows it. */
export function membersInScope(context: ActorContext, filter: UserFilter = {}): Sql {
  const kept = memberCondition(collegeOf(context), filter);
  if (context.scope === 'college') return kept;
  const isColleague = sql`role = 'professor' and ${sqlDepartmentKey(sql`department`)} = any(${departmentsOf(context)}::text[])`;
  return sql`${kept} and (id in (${studentsByDuty(context)}) or (${isColleague}))`;
}

/** Those whose accounts the actor may change. Whoever could edit a colleague's, or issue its link, would have their rights. */
export function membersToManage(context: ActorContext, filter: UserFilter = {}): Sql {
  return sql`${membersInScope(context, filter)} ${holds(context.actor, can.manageStaff) ? sql`` : sql`and role = 'student'`}`;
}

/** Anyone can register as a professor, so only a confirmed one may look up or add the college's students. */
export function requireConfirmed({ actor }: ActorContext): void {
  if (!actor.confirmed)
    throw new DomainError(
      'FORBIDDEN',
      "Your college's admin must confirm your account before you can look up its students.",
    );
}
