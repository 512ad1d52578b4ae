import { logInInput, noInput } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { countAttempt, limits, refuseWhileLimited } from '../core/attempts';
import { DomainError } from '../core/domain-error';
import { command, commandInSteps, inTransaction, query } from '../core/use-case';
import { isRightPassword } from './passwords';
import { issueToken, revokeToken } from './tokens';

const wrongCredentials = () =>
  new DomainError('WRONG_CREDENTIALS', 'Incorrect email or password.', { field: 'password' });

export const logIn = commandInSteps({
  needs: 'anyone',
  input: logInInput,
  async run(outer, { email, password }) {
    const guesses = limits.passwords(email, outer.address);
    // Before hashing too, so that a blocked guesser costs nothing.
    for (const limit of guesses) await refuseWhileLimited(outer, limit);

    // One statement, whether or not the address is known, so that the time taken does not tell.
    const [user] = await execute<Pick<User, 'id' | 'passwordHash'>>(
      outer.em,
      sql`select id, password_hash as "passwordHash" from user_account where email = ${email}`,
    );
    if (!(await isRightPassword(user?.passwordHash, password)) || !user) {
      for (const limit of guesses) await countAttempt(outer, limit);
      throw wrongCredentials();
    }

    return inTransaction(outer, async (context) => {
      for (const limit of guesses) await refuseWhileLimited(context, limit);
      // A reset during the hashing revoked every token, and must not be followed by a new one.
      const [unchanged] = await execute<{ deactivated: boolean }>(
        context.em,
        sql`select deactivated_at is not null as deactivated from user_account
            where id = ${user.id} and password_hash = ${user.passwordHash} for share`,
      );
      if (!unchanged) throw wrongCredentials();
      if (unchanged.deactivated)
        throw new DomainError(
          'ACCOUNT_DEACTIVATED',
          "This account has been deactivated. Ask your college's admin.",
        );
      return {
        token: issueToken(context, user.id).secret,
        user: await context.em.findOneOrFail(User, user.id),
      };
    });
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
  run: ({ em, actor }) => em.findOneOrFail(User, actor.id),
});
