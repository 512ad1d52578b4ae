import { registerInput } from '@haazir/schema';
import type * as z from 'zod';
import { College } from '../../db/entities/college';
import { User } from '../../db/entities/user';
import { findOrFoundCollege } from '../college/founding';
import { countAttempt, limits } from '../core/attempts';
import type { Context } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { commandInSteps, inTransaction } from '../core/use-case';
import { refuseIfSsoRequired, refuseShortPassword } from '../identity/college-demands';
import { insertUser } from '../identity/new-user';
import { hashPassword } from '../identity/passwords';
import { issueToken } from '../identity/tokens';

async function membershipOf(
  context: Context,
  { role, collegeName, collegeId }: z.output<typeof registerInput>,
) {
  if (role === 'college_admin' && collegeName) {
    const { college, founded } = await findOrFoundCollege(context, collegeName);
    if (founded && !context.site.foundingOpen) {
      const message = 'No college here has this name, and new colleges cannot register. Check the spelling.';
      throw new DomainError('INVALID_INPUT', message, { field: 'collegeName' });
    }
    return { college, confirmed: founded };
  }
  const college = collegeId ? await context.em.findOne(College, collegeId) : null;
  if (collegeId && !college) throw notFound('College', 'collegeId');
  if (college && !college.selfRegistration) {
    const message = `${college.name} makes its own accounts. Use the activation link that it gave you, or ask its office for one.`;
    throw new DomainError('CONFLICT', message, { field: 'collegeId' });
  }
  return { college, confirmed: false };
}

async function refuseIfImported({ em }: Context, email: string): Promise<void> {
  if ((await em.count(User, { email, passwordHash: null, ssoSubject: null })) === 0) return;
  const message =
    'Your college has already made an account for this address. Activate it with the link that it gave you, or ask its office for one.';
  throw new DomainError('ALREADY_EXISTS', message, { field: 'email' });
}

export const register = commandInSteps({
  needs: 'anyone',
  input: registerInput,
  async run(outer, input) {
    await countAttempt(outer, limits.registrations(outer.address));
    await refuseIfImported(outer, input.email);
    const passwordHash = await hashPassword(input.password);
    return inTransaction(outer, async (context) => {
      const { name, email, role } = input;
      const membership = await membershipOf(context, input);
      refuseIfSsoRequired(context, { role, ...membership });
      refuseShortPassword({ role, ...membership }, input.password);
      const user = await insertUser(context, {
        name,
        email,
        role,
        passwordHash,
        registeredSelf: true,
        ...membership,
      });
      return { token: issueToken(context, user.id).secret, user };
    });
  },
});
