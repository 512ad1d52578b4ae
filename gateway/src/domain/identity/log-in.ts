import { logInWithFactorInput, noInput, passkeyAnswer } from '@haazir/schema';
import * as z from 'zod';
import { User } from '../../db/entities/user';
import { findByIds, findBySql } from '../../db/find-by-sql';
import { anyOf, executeUrgently, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { countAttempt, limits, refuseWhileLimited } from '../core/attempts';
import { batchConcurrent } from '../core/batch-concurrent';
import { DomainError, notFound } from '../core/domain-error';
import { command, commandInSteps, query } from '../core/use-case';
import { refuseIfSsoRequired } from './college-demands';
import { passkeyOwner, requestOptions } from './passkeys';
import { isRightPassword } from './passwords';
import { passSecondStep } from './second-step';
import { issueLoginToken, issueToken, revokeToken } from './tokens';

const wrongCredentials = () =>
  new DomainError('WRONG_CREDENTIALS', 'Incorrect email or password.', { field: 'password' });

export const deactivated = () =>
  new DomainError('ACCOUNT_DEACTIVATED', "This account has been deactivated. Ask your college's admin.");

/** The same statement whether or not the address is known, so that the time taken does not tell. */
const findCredentials = batchConcurrent(async ({ em }, emails: string[]) => {
  const accounts = await executeUrgently<Pick<User, 'id' | 'email' | 'passwordHash'>>(
    em,
    sql`select id, email, password_hash as "passwordHash" from user_account where email = ${anyOf(emails, 'text')}`,
  );
  return (email) => accounts.find((account) => account.email === email);
});

export const logIn = commandInSteps({
  needs: 'anyone',
  input: logInWithFactorInput,
  async run(context, { email, password, ...proof }) {
    const guesses = limits.passwords(email, context.address);
    const refuseGuesser = () => Promise.all(guesses.map((limit) => refuseWhileLimited(context, limit)));
    // Before hashing too, so that a blocked guesser costs nothing.
    await refuseGuesser();

    const known = await findCredentials(context, email);
    if (!(await isRightPassword(known?.passwordHash, password)) || !known) {
      for (const limit of guesses) await countAttempt(context, limit);
      throw wrongCredentials();
    }

    await refuseGuesser();
    const [user] = await findBySql(
      context.em,
      User,
      sql`select * from user_account where id = ${known.id}`,
      executeUrgently,
    );
    if (!user) throw wrongCredentials();
    if (user.deactivatedAt) throw deactivated();
    refuseIfSsoRequired(context, user);
    await passSecondStep(context, user.id, proof);
    const token = await issueLoginToken(context, known);
    if (!token) throw wrongCredentials();
    return { token, user };
  },
});

export const requestPasskey = commandInSteps({
  needs: 'anyone',
  input: noInput,
  async run(context) {
    await countAttempt(context, limits.challenges(context.address));
    return requestOptions(context);
  },
});

export const logInByPasskey = command({
  needs: 'anyone',
  input: z.object({ passkey: passkeyAnswer }),
  // One transaction, which holds the passkey's row: a reset waits for it, and then revokes the new token too.
  async run(context, { passkey }) {
    const id = await passkeyOwner(context, passkey);
    if (!id)
      throw new DomainError(
        'WRONG_CREDENTIALS',
        'This passkey is not known here, or took too long. Try again, or use your password.',
        { field: 'passkey' },
      );
    const user = await context.em.findOneOrFail(User, id);
    if (user.deactivatedAt) throw deactivated();
    refuseIfSsoRequired(context, user);
    return { token: issueToken(context, id).secret, user };
  },
});

export const logOut = command({
  needs: can.useOwnAccount,
  whileWaiting: true,
  needsLogin: true,
  input: noInput,
  run: (context) => revokeToken(context, context.actor.tokenId),
});

export const readViewer = query({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: noInput,
  async run({ em, actor }) {
    const viewer = (await findByIds(em, User, [actor.id])).get(actor.id);
    if (!viewer) throw notFound('User');
    return viewer;
  },
});
