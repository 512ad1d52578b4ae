import { registerInput } from '@haazir/schema';
import type * as z from 'zod';
import { College } from '../../db/entities/college';
import { findOrFoundCollege } from '../colleges/founding';
import { countAttempt, limits } from '../core/attempts';
import type { Context } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { commandInSteps, inTransaction } from '../core/use-case';
import { insertUser } from './new-user';
import { hashPassword } from './passwords';
import { issueToken } from './tokens';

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
  return { college, confirmed: false };
}

export const register = commandInSteps({
  roles: 'anyone',
  input: registerInput,
  async run(outer, input) {
    await countAttempt(outer, limits.registrations(outer.address));
    const passwordHash = await hashPassword(input.password);
    return inTransaction(outer, async (context) => {
      const { name, email, role } = input;
      const membership = await membershipOf(context, input);
      const user = await insertUser(context, { name, email, role, passwordHash, ...membership });
      return { token: issueToken(context, user.id).secret, user };
    });
  },
});
