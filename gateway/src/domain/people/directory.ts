import {
  idsInput,
  noInput,
  optional,
  pageInput,
  USER_ORDERS,
  type UserFilter,
  userFilterInput,
} from '@haazir/schema';
import * as z from 'zod';
import { User } from '../../db/entities/user';
import { among, containing, execute, executeOne, type Sql, sql } from '../../db/sql';
import { byId } from '../core/by-id';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { query } from '../core/use-case';

const STATUSES = {
  active: sql`deactivated_at is null and confirmed and password_hash is not null`,
  unconfirmed: sql`deactivated_at is null and not confirmed`,
  notActivated: sql`deactivated_at is null and confirmed and password_hash is null`,
  deactivated: sql`deactivated_at is not null`,
};

/** Which of those an account meets. */
export function statusOf(
  user: Pick<User, 'deactivatedAt' | 'confirmed' | 'hasPassword'>,
): keyof typeof STATUSES {
  if (user.deactivatedAt) return 'deactivated';
  return !user.confirmed ? 'unconfirmed' : user.hasPassword ? 'active' : 'notActivated';
}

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
    status && STATUSES[status],
    department && sql`lower(department) = lower(${department})`,
    batch && sql`batch = ${batch}`,
    section && sql`lower(section) = lower(${section})`,
    group && sql`lower(lab_group) = lower(${group})`,
  ];
  return conditions.reduce<Sql>(
    (all, one) => (one ? sql`${all} and ${one}` : all),
    sql`college_id = ${collegeId} and role <> 'college_admin'`,
  );
}

/** One of the college's professors or students, locked against other changes until the transaction ends. */
export async function takeUpMember(context: ActorContext, id: string, field?: string): Promise<User> {
  const [found] = await execute<object>(
    context.em,
    sql`select from user_account where ${memberCondition(collegeOf(context), { ids: [id] })} for no key update`,
  );
  if (!found) throw notFound('User', field);
  return context.em.findOneOrFail(User, id);
}

/** Anyone can register under any college, so its admins have no say over an account until they have confirmed it. */
export async function takeUpConfirmedMember(
  context: ActorContext,
  id: string,
  field?: string,
): Promise<User> {
  const user = await takeUpMember(context, id, field);
  if (user.confirmed) return user;
  throw new DomainError(
    'CONFLICT',
    `${user.name} registered themselves. Confirm or reclaim the account first.`,
    { field },
  );
}

export const listMembers = query({
  roles: ['college_admin'],
  input: userFilterInput.extend({
    ...pageInput.shape,
    orderBy: optional(z.enum(USER_ORDERS)),
    descending: optional(z.boolean()),
  }),
  run(context, { orderBy = 'name', descending, first, after, ...filter }) {
    const where = {
      college: collegeOf(context),
      id: among(sql`select id from user_account where ${memberCondition(collegeOf(context), filter)}`),
    };
    const order = {
      [orderBy === 'rollNumber' ? 'rollKey' : orderBy]: descending ? 'desc nulls last' : 'asc',
      ...(orderBy !== 'name' && { name: 'asc' as const }),
    };
    return findPage(context.em, User, { where, orderBy: order }, { first, after });
  },
});

interface Placements {
  departments: string[];
  batches: number[];
  sections: string[];
  groups: string[];
}

function placementsOf({ em }: ActorContext, collegeId: string): Promise<Placements> {
  // Filters ignore letter case, so each value is offered in one of its spellings.
  const values = (column: Sql) =>
    sql`array(select min(${column}) from used where ${column} is not null group by lower(${column}::text) order by 1 limit 500)`;
  return executeOne<Placements>(
    em,
    sql`with used as (select distinct department, batch, section, lab_group from user_account where college_id = ${collegeId})
        select ${values(sql`department`)} as departments, ${values(sql`batch`)} as batches,
               ${values(sql`section`)} as sections, ${values(sql`lab_group`)} as groups`,
  );
}

/** The values that are in use, as choices for a filter. */
export const readPlacements = query({
  roles: ['professor', 'college_admin'],
  input: noInput,
  run(context) {
    requireConfirmed(context);
    return placementsOf(context, collegeOf(context));
  },
});

/** Anyone can register as a professor, so only a confirmed one may look up or add the college's students. */
export function requireConfirmed({ actor }: ActorContext): void {
  if (!actor.confirmed)
    throw new DomainError(
      'FORBIDDEN',
      "Your college's admin must confirm your account before you can look up its students.",
    );
}

/** How many marks, and classes' figures brought forward, deleting each member would remove. */
export const countMemberMarks = query({
  roles: ['college_admin'],
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<{ id: string; marks: number; brought: number }>(
        context.em,
        sql`select u.id, (select count(*)::int from mark where student_id = u.id) as marks,
              (select count(*)::int from enrollment where student_id = u.id and brought_total > 0) as brought
            from user_account u where u.id = any(${ids}) and u.college_id = ${collegeOf(context)}`,
      ),
    ),
});
