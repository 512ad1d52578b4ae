import { type AuditAction, datedInput, overridableInput, reason, userFilterInput } from '@haazir/schema';
import type { z } from 'zod';
import { User } from '../../db/entities/user';
import { findBySql } from '../../db/find-by-sql';
import { execute, type Sql, sql } from '../../db/sql';
import { mapInTurns } from '../../scheduling/in-turns';
import { can } from '../access/capabilities';
import { holds } from '../access/classes';
import { membersToManage } from '../access/members';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf, type Context } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { command } from '../core/use-case';
import { issueLink, voidLinks } from '../identity/links';
import { clearSecondFactors } from '../identity/second-step';
import { revokeAllTokens } from '../identity/tokens';
import { changeFigures, type FigureChange } from '../ledger/gate';
import { endEnrollments, resumeEnrollments } from '../ledger/leaving';
import { momentOf } from '../ledger/spans';
import { lockMemberForUpdate } from './directory';

/** Makes one change to everyone who meets the condition, audits it for each, and returns their ids. */
async function changeAll(
  context: ActorContext,
  action: AuditAction,
  change: Sql,
  which: Sql,
  why?: string,
): Promise<string[]> {
  const changed = await execute<{ id: string; name: string; email: string }>(
    context.em,
    sql`update user_account set ${change} where ${which} returning id, name, email`,
  );
  await mapInTurns(changed, (person) =>
    audit(context, action, { person, newValue: person.email, reason: why }),
  );
  return changed.map(({ id }) => id);
}

/** Their classes enter the overall figures of open terms, for locked days too. */
function confirming(which: Sql, why?: string): FigureChange {
  const taught = sql`select id from class where closed_professor_confirmed is null and professor_id in (select id from user_account where ${which})`;
  return {
    what: 'Professor confirmed',
    reaches: [{ enrollments: sql`e.class_id in (${taught})` }],
    action: null,
    reason: why,
    topics: [],
  };
}

function confirmAll(context: ActorContext, among: Sql, why?: string): Promise<string[]> {
  const which = sql`${among} and not confirmed`;
  return changeFigures(context, confirming(which, why), () =>
    changeAll(context, 'user.confirmed', sql`confirmed = true`, which, why),
  );
}

/** Vouches for a self-registered professor, student or admin. */
export const confirmUser = command({
  needs: can.managePeople,
  input: overridableInput,
  async run(context, { id, reason: why }) {
    // Or a token's holder could register as an admin, confirm themselves, and have a login that outlives the token.
    if (
      context.actor.tokenKind === 'api' &&
      (await context.em.count(User, { id, college: collegeOf(context), role: 'college_admin' }))
    )
      throw new DomainError('FORBIDDEN', 'An API token cannot confirm an admin. Log in to do this.');
    const which = holds(context.actor, can.manageAdmins)
      ? sql`id = ${id} and college_id = ${collegeOf(context)}`
      : membersToManage(context, { ids: [id] });
    await confirmAll(context, which, why);
    const [user] = await findBySql(context.em, User, sql`select * from user_account where ${which}`);
    if (!user) throw notFound('User');
    return user;
  },
});

export const confirmMembers = command({
  needs: can.managePeople,
  input: userFilterInput.extend({ reason }),
  run: (context, { reason: why, ...filter }) => confirmAll(context, membersToManage(context, filter), why),
});

async function findStudentIds({ em }: Context, which: Sql): Promise<string[]> {
  const students = await execute<{ id: string }>(
    em,
    sql`select id from user_account where ${which} and role = 'student' order by id for no key update`,
  );
  return students.map(({ id }) => id);
}

/** They cannot log in. Students are off the rosters from the day, or from now, and their history stays. */
export async function deactivate(
  context: ActorContext,
  among: Sql,
  { from, reason: why }: z.output<typeof datedInput>,
): Promise<string[]> {
  const at = momentOf(context, from);
  // Whoever was deactivated before there were leaving days can still be given one.
  const studentIds = await findStudentIds(
    context,
    sql`${among} and ${from ? sql`left_at` : sql`deactivated_at`} is null`,
  );
  await endEnrollments(context, { collegeId: collegeOf(context), studentIds, at, reason: why });
  const ids = await changeAll(
    context,
    'user.deactivated',
    sql`deactivated_at = coalesce(deactivated_at, ${context.clock.now()})`,
    sql`${among} and (deactivated_at is null or id = any(${studentIds}))`,
    why,
  );
  await revokeAllTokens(context, ids);
  await voidLinks(context, ids);
  return ids;
}

const datedFilterInput = userFilterInput.extend(datedInput.shape);

export const deactivateMembers = command({
  needs: can.managePeople,
  input: datedFilterInput,
  run: (context, { from, reason: why, ...filter }) =>
    deactivate(context, membersToManage(context, filter), { from, reason: why }),
});

async function resumeStudents(
  context: ActorContext,
  among: Sql,
  { from, reason: why }: z.output<typeof datedInput>,
): Promise<void> {
  const at = momentOf(context, from);
  const studentIds = await findStudentIds(context, sql`${among} and left_at is not null`);
  await resumeEnrollments(context, { collegeId: collegeOf(context), studentIds, at, reason: why });
}

/** Students are back on their rosters from the day, or from now. */
export const reactivateMembers = command({
  needs: can.managePeople,
  input: datedFilterInput,
  async run(context, { from, reason: why, ...filter }) {
    const which = sql`${membersToManage(context, filter)} and deactivated_at is not null and erased_at is null`;
    await resumeStudents(context, which, { from, reason: why });
    return changeAll(context, 'user.reactivated', sql`deactivated_at = null`, which, why);
  },
});

/** Takes a self-registered account from whoever made it, to hand to the address's real owner by a link. */
export const reclaimMember = command({
  needs: can.managePeople,
  needsLogin: true,
  input: overridableInput,
  async run(context, { id, reason: why }) {
    const user = await lockMemberForUpdate(context, id);
    if (user.confirmed)
      throw new DomainError('CONFLICT', `${user.name} is already confirmed. Issue a reset link instead.`);
    await changeFigures(
      context,
      { ...confirming(sql`id = ${id}`, why), action: 'user.reclaimed', person: user, newValue: user.email },
      () =>
        Object.assign(user, {
          confirmed: true,
          passwordHash: null,
          registeredSelf: false,
          deactivatedAt: null,
        }),
    );
    await resumeStudents(context, sql`id = ${id}`, {});
    await revokeAllTokens(context, [id]);
    await clearSecondFactors(context, id);
    await execute(context.em, sql`update user_account set calendar_key = default where id = ${id}`);
    return issueLink(context, user);
  },
});
