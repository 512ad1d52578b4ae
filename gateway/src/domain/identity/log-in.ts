import { logInInput, noInput } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { findByIds, findBySql } from '../../db/find-by-sql';
import { executeUrgently, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { countAttempt, limits, refuseWhileLimited } from '../core/attempts';
import { DomainError, notFound } from '../core/domain-error';
import { command, commandInSteps, query } from '../core/use-case';
import { isRightPassword } from './passwords';
import { issueLoginToken, revokeToken } from './tokens';

const wrongCredentials = () =>
  new DomainError('WRONG_CREDENTIALS', 'Incorrect email or password.', { field: 'password' });

export const logIn = commandInSteps({
  needs: 'anyone',
  input: logInInput,
  async run(context, { email, password }) {
    const guesses = limits.passwords(email, context.address);
    const refuseGuesser = () => Promise.all(guesses.map((limit) => refuseWhileLimited(context, limit)));
    // Before hashing too, so that a blocked guesser costs nothing.
    await refuseGuesser();

    // One statement, whether or not the address is known, so that the time taken does not tell.
    const [known] = await executeUrgently<Pick<User, 'id' | 'passwordHash'>>(
      context.em,
      sql`select id, password_hash as "passwordHash" from user_account where email = ${email}`,
    );
    if (!(await isRightPassword(known?.passwordHash, password)) || !known) {
      for (const limit of guesses) await countAttempt(context, limit);
      throw wrongCredentials();
    }

    await refuseGuesser();
    const token = await issueLoginToken(context, known);
    const [user] = await findBySql(
      context.em,
      User,
      sql`select * from user_account where id = ${known.id}`,
      executeUrgently,
    );
    if (user?.deactivatedAt)
      throw new DomainError(
        'ACCOUNT_DEACTIVATED',
        "This account has been deactivated. Ask your college's admin.",
      );
    if (!user || !token) throw wrongCredentials();
    return { token, user };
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
