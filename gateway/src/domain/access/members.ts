import type { UserFilter } from '@haazir/schema';
import { containing, Sql, sql } from '../../db/sql';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { sqlDepartmentKey, sqlLabelKey } from '../core/label-keys';

export const STATUS_CONDITIONS = {
  active: sql`deactivated_at is null and confirmed and password_hash is not null`,
  unconfirmed: sql`deactivated_at is null and not confirmed`,
  notActivated: sql`deactivated_at is null and confirmed and password_hash is null`,
  deactivated: sql`deactivated_at is not null`,
};

/** A condition on `user_account`: those of a college's professors and students whom the filter keeps. */
export function memberCondition(
  collegeId: string,
  { ids, search, role, status, department, batch, section, group }: UserFilter,
): Sql {
  const like = containing(search ?? '');
  const conditions = [
    ids && sql`id = any(${`{${ids.join()}}`}::uuid[])`,
    search && sql`(name ilike ${like} or email ilike ${like} or roll_number ilike ${like})`,
    role && sql`role = ${role}`,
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

/** Anyone can register as a professor, so only a confirmed one may look up or add the college's students. */
export function requireConfirmed({ actor }: ActorContext): void {
  if (!actor.confirmed)
    throw new DomainError(
      'FORBIDDEN',
      "Your college's admin must confirm your account before you can look up its students.",
    );
}
