import {
  idInput,
  idsInput,
  memberInput,
  memberRole,
  optional,
  pageInput,
  searchInput,
  USER_ORDERS,
} from '@haazir/schema';
import * as z from 'zod';
import type { FilterQuery } from '@mikro-orm/core';
import { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { User } from '../../db/entities/user';
import { containing, execute, executeOne, sql } from '../../db/sql';
import { insertUser } from '../accounts/new-user';
import { hashPassword } from '../accounts/passwords';
import { revokeTokens } from '../accounts/tokens';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import { type ActorContext, collegeOf } from '../core/context';
import { counted, DomainError, notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { command, commandInSteps, inTransaction, query } from '../core/use-case';

function members(context: ActorContext) {
  return { college: collegeOf(context), role: { $in: ['professor', 'student'] } } satisfies FilterQuery<User>;
}

function waitingAdmins(context: ActorContext) {
  return { college: collegeOf(context), role: 'college_admin', confirmed: false } satisfies FilterQuery<User>;
}

async function findUser(context: ActorContext, where: FilterQuery<User>): Promise<User> {
  const user = await context.em.findOne(User, where);
  if (!user) throw notFound('User');
  return user;
}

async function removeUser(context: ActorContext, user: User): Promise<void> {
  await revokeTokens(context, user.id);
  context.em.remove(user);
}

export const listMembers = query({
  roles: ['college_admin'],
  input: searchInput.extend({
    role: optional(memberRole),
    orderBy: optional(z.enum(USER_ORDERS)),
    descending: optional(z.boolean()),
  }),
  run(context, { search, role, orderBy = 'name', descending, ...page }) {
    const like = search && { $ilike: containing(search) };
    const where = {
      ...members(context),
      ...(role && { role }),
      ...(like && { $or: [{ name: like }, { email: like }] }),
    };
    return findPage(
      context.em,
      User,
      {
        where,
        orderBy: { [orderBy]: descending ? 'desc' : 'asc', ...(orderBy !== 'name' && { name: 'asc' }) },
      },
      page,
    );
  },
});

export const listWaitingAdmins = query({
  roles: ['college_admin'],
  input: pageInput,
  run: (context, page) =>
    findPage(context.em, User, { where: waitingAdmins(context), orderBy: { createdAt: 'asc' } }, page),
});

export const createMember = commandInSteps({
  roles: ['college_admin'],
  input: memberInput,
  async run(outer, { password, ...fields }) {
    const passwordHash = await hashPassword(password);
    return inTransaction(outer, async (context) => {
      const college = await context.em.findOneOrFail(College, collegeOf(context));
      const user = await insertUser(context, { ...fields, passwordHash, college, confirmed: true });
      audit(context, 'user.created', { person: user, newValue: user.email });
      return user;
    });
  },
});

/** Vouches for a self-registered professor, student or admin. */
export const confirmUser = command({
  roles: ['college_admin'],
  input: idInput,
  async run(context, { id }) {
    const user = await findUser(context, { id, college: collegeOf(context) });
    if (user.confirmed) return user;
    user.confirmed = true;
    audit(context, 'user.confirmed', { person: user, newValue: user.email });
    return user;
  },
});

/** Turns away someone who asked to be an admin, which frees their address. */
export const declineAdmin = command({
  roles: ['college_admin'],
  input: idInput,
  async run(context, { id }) {
    const user = await findUser(context, { id, ...waitingAdmins(context) });
    audit(context, 'admin.declined', { person: user, oldValue: user.email });
    await removeUser(context, user);
    return user;
  },
});

async function refuseIfNeeded(context: ActorContext, user: User): Promise<void> {
  const classes = await context.em.count(Class, { professor: user });
  if (classes > 0) {
    const held = counted(classes, 'class', 'classes');
    throw new DomainError(
      'IN_USE',
      `${user.name} teaches ${held}. Delete the classes first, in Manage Classes.`,
    );
  }
  const { marks } = await executeOne<{ marks: number }>(
    context.em,
    sql`select count(*)::int as marks
        from mark m join attendance_session s on s.id = m.session_id join class c on c.id = s.class_id
        where m.student_id = ${user.id} and c.college_id is distinct from ${collegeOf(context)}`,
  );
  if (marks > 0) {
    const held = counted(marks, 'attendance record');
    const advice = 'The account must stay until those classes are deleted.';
    throw new DomainError('IN_USE', `${user.name} has ${held} in classes outside your college. ${advice}`);
  }
}

export const deleteMember = command({
  roles: ['college_admin'],
  input: idInput,
  async run(context, { id }) {
    const user = await findUser(context, { id, ...members(context) });
    // Holds off a mark elsewhere between the check and the delete.
    await execute(context.em, sql`select from user_account where id = ${id} for update`);
    await refuseIfNeeded(context, user);
    const enrolled = await execute<{ classId: string }>(
      context.em,
      sql`select class_id as "classId" from enrollment where student_id = ${id}`,
    );
    for (const { classId } of enrolled) context.events.publish(topics.roster(classId));
    audit(context, 'user.deleted', { person: user, oldValue: user.email });
    await removeUser(context, user);
    return user;
  },
});

/** How many marks deleting each member would remove. */
export const countMemberMarks = query({
  roles: ['college_admin'],
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<{ id: string; marks: number }>(
        context.em,
        sql`select u.id, (select count(*)::int from mark where student_id = u.id) as marks
            from user_account u where u.id = any(${ids}) and u.college_id = ${collegeOf(context)}`,
      ),
    ),
});
