import { collegeName, DAY, logInInput, memberInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { User } from '../../db/entities/user';
import { collegeNaming, findOrFoundCollege } from '../college/founding';
import { termForNewClass } from '../college/terms';
import { audit } from '../core/audit';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { command, commandInSteps, inTransaction } from '../core/use-case';
import { insertUser } from '../identity/new-user';
import { replacePassword } from '../identity/own-account';
import { hashPassword } from '../identity/passwords';
import { changeFigures } from '../ledger/gate';

// For what no user can do. Whoever can run commands on the server already holds the database.

/** The operator's password works for a day even where the college requires single sign-on, which may be what has broken. */
const letIn = ({ clock }: Context) => ({
  registeredSelf: false,
  passwordAllowedUntil: new Date(+clock.now() + DAY),
});

/** A confirmed admin, for a college that is founded if need be. */
export const createAdmin = commandInSteps({
  needs: 'operator',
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
        ...letIn(context),
      });
      audit(context, 'user.created', { person: user, newValue: email });
      return { user, founded };
    });
  },
});

export async function findAccount({ em }: Context, email: string): Promise<User> {
  const user = await em.findOne(User, { email });
  if (!user) throw new DomainError('NOT_FOUND', `No account has the address ${email}.`);
  return user;
}

export const resetPassword = commandInSteps({
  needs: 'operator',
  input: logInInput,
  async run(outer, { email, password }) {
    const passwordHash = await hashPassword(password);
    return inTransaction(outer, async (context) => {
      const user = await findAccount(context, email);
      if (user.deactivatedAt)
        throw new DomainError(
          'CONFLICT',
          `${email} is deactivated. An admin can reactivate it, and create-admin makes another admin.`,
        );
      await replacePassword(context, Object.assign(user, letIn(context)), passwordHash);
      return user;
    });
  },
});

/** For someone who registered with no college. They are then as if they had picked this one: theirs to confirm or reclaim. */
export const setCollege = command({
  needs: 'operator',
  input: logInInput.pick({ email: true }).extend({ collegeName }),
  async run(context, input) {
    const { em } = context;
    const user = await findAccount(context, input.email);
    if (user.college)
      throw new DomainError('CONFLICT', `${user.email} already belongs to ${user.college.name}.`);
    const college = await em.findOne(College, { nameKey: collegeNaming(input.collegeName).nameKey });
    if (!college) throw new DomainError('NOT_FOUND', `No college has the name ${input.collegeName}.`);
    user.college = college;
    const own = { professor: user, college: null };
    const term = (await em.count(Class, own)) > 0 ? await termForNewClass(context, college) : null;
    // They are not confirmed, so their classes enter none of the college's figures yet.
    await changeFigures(
      context,
      {
        what: 'College set',
        reaches: [],
        action: 'user.updated',
        person: user,
        oldValue: 'No college',
        newValue: college.name,
        topics: [topics.person(user.id)],
      },
      () => em.nativeUpdate(Class, own, { college, term }),
    );
    return user;
  },
});
