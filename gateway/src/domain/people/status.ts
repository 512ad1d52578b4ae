import { type AuditAction, overridableInput, reason, userFilterInput } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { execute, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { memberCondition } from '../access/members';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { command } from '../core/use-case';
import { issueLink, voidLinks } from '../identity/links';
import { revokeAllTokens } from '../identity/tokens';
import { changeFigures, type FigureChange } from '../ledger/gate';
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
  for (const person of changed) audit(context, action, { person, newValue: person.email, reason: why });
  return changed.map(({ id }) => id);
}

/** Their classes enter the overall figures, for locked days too. */
function confirming(which: Sql, why?: string): FigureChange {
  const taught = sql`select id from class where professor_id in (select id from user_account where ${which})`;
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
    await confirmAll(context, sql`id = ${id} and college_id = ${collegeOf(context)}`, why);
    const user = await context.em.findOne(User, { id, college: collegeOf(context) });
    if (!user) throw notFound('User');
    return user;
  },
});

export const confirmMembers = command({
  needs: can.managePeople,
  input: userFilterInput.extend({ reason }),
  run: (context, { reason: why, ...filter }) =>
    confirmAll(context, memberCondition(collegeOf(context), filter), why),
});

/** For people who have left. They cannot log in, and their history stays. */
export const deactivateMembers = command({
  needs: can.managePeople,
  input: userFilterInput,
  async run(context, filter) {
    const which = sql`${memberCondition(collegeOf(context), filter)} and deactivated_at is null`;
    const ids = await changeAll(
      context,
      'user.deactivated',
      sql`deactivated_at = ${context.clock.now()}`,
      which,
    );
    await revokeAllTokens(context, ids);
    await voidLinks(context, ids);
    return ids;
  },
});

export const reactivateMembers = command({
  needs: can.managePeople,
  input: userFilterInput,
  run: (context, filter) =>
    changeAll(
      context,
      'user.reactivated',
      sql`deactivated_at = null`,
      sql`${memberCondition(collegeOf(context), filter)} and deactivated_at is not null`,
    ),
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
      () => Object.assign(user, { confirmed: true, passwordHash: null, deactivatedAt: null }),
    );
    await revokeAllTokens(context, [id]);
    return issueLink(context, user);
  },
});
