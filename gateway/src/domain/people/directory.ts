import {
  idsInput,
  noInput,
  optional,
  pageInput,
  USER_ORDERS,
  userFilterInput,
  type UserStatus,
} from '@haazir/schema';
import * as z from 'zod';
import { User } from '../../db/entities/user';
import { findBySql } from '../../db/find-by-sql';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { membersInScope, membersToManage, STATUS_CONDITIONS } from '../access/members';
import { byId } from '../core/by-id';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { query } from '../core/use-case';

/** One of the college's professors or students, locked against other changes until the transaction ends. */
export async function lockMemberForUpdate(context: ActorContext, id: string, field?: string): Promise<User> {
  const [found] = await execute<object>(
    context.em,
    sql`select from user_account where ${membersToManage(context, { ids: [id] })} for no key update`,
  );
  if (!found) throw notFound('User', field);
  return context.em.findOneOrFail(User, id);
}

/** Anyone can register under any college, so its admins have no say over an account until they have confirmed it. */
export async function lockConfirmedMember(context: ActorContext, id: string, field?: string): Promise<User> {
  const user = await lockMemberForUpdate(context, id, field);
  if (user.confirmed) return user;
  throw new DomainError(
    'CONFLICT',
    `${user.name} registered themselves. Confirm or reclaim the account first.`,
    { field },
  );
}

export const listMembers = query({
  needs: can.viewStudents,
  heavy: true,
  input: userFilterInput.extend({
    ...pageInput.shape,
    orderBy: optional(z.enum(USER_ORDERS)),
    descending: optional(z.boolean()),
  }),
  run(context, { orderBy = 'name', descending, first, after, ...filter }) {
    const where = {
      college: collegeOf(context),
      id: among(sql`select id from user_account where ${membersInScope(context, filter)}`),
    };
    const order = {
      [orderBy === 'rollNumber' ? 'rollKey' : orderBy]: descending ? 'desc nulls last' : 'asc',
      ...(orderBy !== 'name' && { name: 'asc' as const }),
    };
    return findPage(context.em, User, { where, orderBy: order }, { first, after });
  },
});

/** All of them by name, for a list that is read in parts. */
export const listMemberIds = query({
  needs: can.viewCollege,
  heavy: true,
  input: noInput,
  async run(context) {
    const rows = await execute<{ id: string }>(
      context.em,
      sql`select id from user_account where ${membersInScope(context)} order by name, id`,
    );
    return rows.map(({ id }) => id);
  },
});

/** In the order given. They are not kept for the rest of the request, so a whole college can pass through. */
export const readMembers = query({
  needs: can.viewCollege,
  input: idsInput,
  run: (context, { ids }) =>
    findBySql(
      context.em.fork(),
      User,
      sql`select u.* from unnest(${ids}::uuid[]) with ordinality given (id, position),
            lateral (select * from user_account where id = given.id offset 0) u
          where ${membersInScope(context)} order by position`,
    ),
});

/** How many marks, and classes' figures brought forward, deleting each member would remove. */
export const countMemberMarks = query({
  needs: can.viewStudents,
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<{ id: string; marks: number; brought: number }>(
        context.em,
        sql`select u.id, (select count(*)::int from mark where student_id = u.id) as marks,
              (select count(*)::int from enrollment where student_id = u.id and brought_total > 0) as brought
            from user_account u where u.id = any(${ids}) and u.college_id = ${collegeOf(context)} and ${context.scope === 'college' ? sql`true` : membersInScope(context)}`,
      ),
    ),
});

/** Where each account stands with its college. It is for accounts that the caller has been given already. */
export const readStatuses = query({
  needs: 'anyone',
  input: idsInput,
  async run({ em }, { ids }) {
    const cases = Object.entries(STATUS_CONDITIONS).reduce(
      (all, [status, condition]) => sql`${all} when ${condition} then ${status}`,
      sql`case`,
    );
    return byId(
      await execute<{ id: string; status: UserStatus; leftAt: Date | null }>(
        em,
        sql`select id, ${cases} end as status, left_at as "leftAt" from user_account where id = any(${ids})`,
      ),
    );
  },
});
