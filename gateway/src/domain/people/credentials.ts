import { idInput, idsInput, logInInput } from '@haazir/schema';
import type { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { membersToManage } from '../access/members';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import type { Context } from '../core/context';
import { command, query } from '../core/use-case';
import { clearSecondFactors } from '../identity/second-step';
import { revokeAllTokens } from '../identity/tokens';
import { lockMemberForUpdate } from './directory';
import { findAccount } from './operator';

// For someone who has lost their way in. An admin helps members, and the operator helps admins.

export const readWaysIn = query({
  needs: can.manageStaff,
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<{ id: string; hasSecondFactor: boolean; usesSso: boolean }>(
        context.em,
        sql`select id, sso_subject is not null as "usesSso", exists (select from second_factor where user_id = u.id) as "hasSecondFactor"
            from user_account u where ${membersToManage(context, { ids })}`,
      ),
    ),
});

/** Whoever has the lost phone may be logged in on it, so every token ends too. */
async function resetFactors(context: Context, user: User): Promise<User> {
  await clearSecondFactors(context, user.id);
  await revokeAllTokens(context, [user.id]);
  audit(context, 'factor.reset', { person: user });
  return user;
}

export const resetMembersFactors = command({
  needs: can.manageStaff,
  needsLogin: true,
  input: idInput,
  async run(context, { id }) {
    return resetFactors(context, await lockMemberForUpdate(context, id));
  },
});

export const resetAnyonesFactors = command({
  needs: 'operator',
  input: logInInput.pick({ email: true }),
  run: async (context, { email }) => resetFactors(context, await findAccount(context, email)),
});

/** Their next sign-in ties the account by its address again. */
async function untie(context: Context, user: User): Promise<User> {
  Object.assign(user, { ssoIssuer: null, ssoSubject: null });
  await revokeAllTokens(context, [user.id]);
  audit(context, 'sso.unlinked', { person: user });
  return user;
}

export const untieMember = command({
  needs: can.manageStaff,
  needsLogin: true,
  input: idInput,
  async run(context, { id }) {
    return untie(context, await lockMemberForUpdate(context, id));
  },
});

export const untieAnyone = command({
  needs: 'operator',
  input: logInInput.pick({ email: true }),
  run: async (context, { email }) => untie(context, await findAccount(context, email)),
});
