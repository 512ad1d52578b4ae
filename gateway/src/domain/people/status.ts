import { type AuditAction, idInput, userFilterInput } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { execute, type Sql, sql } from '../../db/sql';
import { issueLink, voidLinks } from '../identity/links';
import { revokeAllTokens } from '../identity/tokens';
import { audit, auditEach } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { command } from '../core/use-case';
import { memberCondition, takeUpMember } from './directory';

/** Makes one change to everyone who meets the condition, audits it for each, and returns their ids. */
async function changeAll(
  context: ActorContext,
  action: AuditAction,
  change: Sql,
  which: Sql,
): Promise<string[]> {
  const changed = await execute<{ id: string; name: string; value: string }>(
    context.em,
    sql`update user_account set ${change} where ${which} returning id, name, email as value`,
  );
  await auditEach(context, action, changed);
  return changed.map(({ id }) => id);
}

/** Vouches for a self-registered professor, student or admin. */
export const confirmUser = command({
  roles: ['college_admin'],
  input: idInput,
  async run(context, { id }) {
    // Or a token's holder could register as an admin, confirm themselves, and have a login that outlives the token.
    if (
      context.actor.tokenKind === 'api' &&
      (await context.em.count(User, { id, college: collegeOf(context), role: 'college_admin' }))
    )
      throw new DomainError('FORBIDDEN', 'An API token cannot confirm an admin. Log in to do this.');
    await changeAll(
      context,
      'user.confirmed',
      sql`confirmed = true`,
      sql`id = ${id} and college_id = ${collegeOf(context)} and not confirmed`,
    );
    const user = await context.em.findOne(User, { id, college: collegeOf(context) });
    if (!user) throw notFound('User');
    return user;
  },
});

export const confirmMembers = command({
  roles: ['college_admin'],
  input: userFilterInput,
  run: (context, filter) =>
    changeAll(
      context,
      'user.confirmed',
      sql`confirmed = true`,
      sql`${memberCondition(collegeOf(context), filter)} and not confirmed`,
    ),
});

/** For people who have left. They cannot log in, and their history stays. */
export const deactivateMembers = command({
  roles: ['college_admin'],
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
  roles: ['college_admin'],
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
  roles: ['college_admin'],
  needsLogin: true,
  input: idInput,
  async run(context, { id }) {
    const user = await takeUpMember(context, id);
    if (user.confirmed)
      throw new DomainError('CONFLICT', `${user.name} is already confirmed. Issue a reset link instead.`);
    Object.assign(user, { confirmed: true, passwordHash: null, deactivatedAt: null });
    audit(context, 'user.reclaimed', { person: user, newValue: user.email });
    await revokeAllTokens(context, [id]);
    return issueLink(context, user);
  },
});
