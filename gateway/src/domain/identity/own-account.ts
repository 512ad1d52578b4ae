import {
  forgottenPasswordInput,
  linkInput,
  nameInput,
  newPasswordInput,
  passwordChangeInput,
} from '@haazir/schema';
import { User } from '../../db/entities/user';
import { execute, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { countAttempt, forgetWrongPasswords, limits, refuseWhileLimited } from '../core/attempts';
import { audit } from '../core/audit';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { hashOf } from '../core/secrets';
import { command, commandInSteps, inTransaction, query } from '../core/use-case';
import { queueMail, requireMail } from '../outbox/mail-queue';
import { refuseIfSsoRequired, refuseShortPassword } from './college-demands';
import { voidLinks } from './links';
import { hashPassword, isRightPassword } from './passwords';
import { passSecondStep, requireFreshSecondStep } from './second-step';
import { issueToken, revokeAllTokens } from './tokens';

/** Stores a password, and ends everything that the old one, or a link, had opened. */
export async function replacePassword(context: Context, user: User, passwordHash: string): Promise<void> {
  audit(context, user.passwordHash ? 'user.password_reset' : 'user.activated', { person: user });
  user.passwordHash = passwordHash;
  // Stored first: that waits for a login in hand, whose new token the revocation then sees.
  await context.em.flush();
  await revokeAllTokens(context, [user.id]);
  await voidLinks(context, [user.id]);
  await forgetWrongPasswords(context, user.email);
}

export const renameSelf = command({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: nameInput,
  async run(context, { name }) {
    const user = await context.em.findOneOrFail(User, context.actor.id);
    if (name !== user.name)
      audit(context, 'user.updated', { person: user, oldValue: user.name, newValue: name });
    return Object.assign(user, { name });
  },
});

const wrongPassword = () =>
  new DomainError('WRONG_CREDENTIALS', 'This is not your current password.', { field: 'currentPassword' });

export async function requireOwnPassword(
  context: Context,
  { email, passwordHash }: User,
  password: string,
): Promise<void> {
  const right = await isRightPassword(passwordHash, password);
  for (const limit of limits.passwords(email, context.address))
    await (right ? refuseWhileLimited : countAttempt)(context, limit);
  if (!right) throw wrongPassword();
}

/** Every token is revoked, so the caller is given a new one. */
export const changePassword = commandInSteps({
  needs: can.useOwnAccount,
  whileWaiting: true,
  needsLogin: true,
  input: passwordChangeInput,
  async run(outer, { currentPassword, password }) {
    const own = await outer.em.findOneOrFail(User, outer.actor.id);
    const { id, passwordHash: oldHash } = own;
    await requireOwnPassword(outer, own, currentPassword);
    refuseShortPassword(own, password);
    await requireFreshSecondStep(outer);

    const passwordHash = await hashPassword(password);
    return inTransaction(outer, async (context) => {
      // An admin may have reclaimed or deactivated the account during the hashing.
      const still = sql`select from user_account where id = ${id} and password_hash = ${oldHash} and deactivated_at is null for update`;
      if ((await execute<object>(context.em, still)).length === 0) throw wrongPassword();
      const user = await context.em.findOneOrFail(User, id);
      await replacePassword(context, user, passwordHash);
      return { token: issueToken(context, id).secret, user };
    });
  },
});

function workingLink({ clock }: Context, secret: string): Sql {
  return sql`account_link where hash = ${hashOf(secret)} and expires_at >= ${clock.now()}`;
}

async function linkOwner(context: Context, statement: Sql): Promise<User> {
  const [link] = await execute<{ id: string }>(context.em, statement);
  if (link) return context.em.findOneOrFail(User, link.id);
  throw new DomainError('NOT_FOUND', 'This link has expired, been used or been replaced. Ask for a new one.');
}

export const readLink = query({
  needs: 'anyone',
  input: linkInput,
  run: (context, { secret }) =>
    linkOwner(context, sql`select user_id as id from ${workingLink(context, secret)}`),
});

/** Sets the password, and logs in. A link does not stand in for a second factor. */
export const redeemLink = commandInSteps({
  needs: 'anyone',
  input: newPasswordInput,
  async run(outer, { secret, password, ...proof }) {
    // Before hashing, so that a made-up link costs nothing.
    const owner = await readLink(outer, { secret });
    refuseIfSsoRequired(outer, owner);
    refuseShortPassword(owner, password);
    await passSecondStep(outer, owner.id, proof);
    const passwordHash = await hashPassword(password);
    return inTransaction(outer, async (context) => {
      const user = await linkOwner(
        context,
        sql`delete from ${workingLink(context, secret)} returning user_id as id`,
      );
      user.registeredSelf = false;
      await replacePassword(context, user, passwordHash);
      return { token: issueToken(context, user.id).secret, user };
    });
  },
});

/** Runs the same statements, and gives the same answer, whether or not the address is known. */
export const requestPasswordReset = command({
  needs: 'anyone',
  input: forgottenPasswordInput,
  async run(context, { email }) {
    requireMail(context);
    // In the same transaction, whose commit then waits for the disk in both cases.
    for (const limit of limits.resets(email, context.address)) await countAttempt(context, limit);
    await queueMail(context, 'reset', sql`email = ${email} and deactivated_at is null`);
  },
});
