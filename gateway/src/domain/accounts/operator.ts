import { collegeName, logInInput, memberInput } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { findOrFoundCollege } from '../colleges/founding';

import { audit } from '../core/audit';
import { DomainError } from '../core/domain-error';
import { commandInSteps, inTransaction } from '../core/use-case';
import { insertUser } from './new-user';
import { hashPassword } from './passwords';
import { replacePassword } from './own-account';

// For when nobody can log in. Whoever can run commands on the server already holds the database.

/** A confirmed admin, for a college that is founded if need be. */
export const createAdmin = commandInSteps({
  roles: 'operator',
  input: memberInput.pick({ name: true, email: true, password: true }).extend({ collegeName }),
  async run(outer, { name, email, ...input }) {
    const passwordHash = await hashPassword(input.password);
    return inTransaction(outer, async (context) => {
      const { college, founded } = await findOrFoundCollege(context, input.collegeName);
      const user = await insertUser(context, {
        name,
        email,
        passwordHash,
        college,
        role: 'college_admin',
        confirmed: true,
      });
      audit(context, 'user.created', { person: user, newValue: email });
      return { user, founded };
    });
  },
});

export const resetPassword = commandInSteps({
  roles: 'operator',
  input: logInInput,
  async run(outer, { email, password }) {
    const passwordHash = await hashPassword(password);
    return inTransaction(outer, async (context) => {
      const user = await context.em.findOne(User, { email });
      if (!user) throw new DomainError('NOT_FOUND', `No account has the address ${email}.`);
      await replacePassword(context, user, passwordHash);
      return user;
    });
  },
});
