import { flag, idInput, pageInput } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { lockCollegeForUpdate } from '../college/for-update';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { command, query } from '../core/use-case';
import { voidLinks } from '../identity/links';
import { revokeAllTokens } from '../identity/tokens';
import { removeUser } from './removal';

function adminsOf(context: ActorContext, confirmed: boolean) {
  return { college: collegeOf(context), role: 'college_admin' as const, confirmed };
}

/** The deactivated ones too. */
export const listAdmins = query({
  needs: can.manageAdmins,
  input: pageInput,
  run: (context, page) =>
    findPage(context.em, User, { where: adminsOf(context, true), orderBy: { name: 'asc' } }, page),
});

export const listWaitingAdmins = query({
  needs: can.manageAdmins,
  input: pageInput,
  run: (context, page) =>
    findPage(context.em, User, { where: adminsOf(context, false), orderBy: { createdAt: 'asc' } }, page),
});

async function lockAdminForUpdate(context: ActorContext, id: string, confirmed: boolean): Promise<User> {
  await execute(
    context.em,
    sql`select from user_account where id = ${id} and college_id = ${collegeOf(context)} for no key update`,
  );
  const user = await context.em.findOne(User, { id, ...adminsOf(context, confirmed) });
  if (!user) throw notFound('User');
  return user;
}

/** Turns away someone who asked to be an admin, which frees their address. */
export const declineAdmin = command({
  needs: can.manageAdmins,
  input: idInput,
  async run(context, { id }) {
    const user = await lockAdminForUpdate(context, id, false);
    audit(context, 'admin.declined', { person: user, oldValue: user.email });
    return removeUser(context, user);
  },
});

/** Only another admin's account, so a college always keeps one who can log in. */
export const setAdminActive = command({
  needs: can.manageAdmins,
  needsLogin: true,
  input: idInput.extend({ active: flag('Active') }),
  async run(context, { id, active }) {
    const { em, actor, clock } = context;
    if (id === actor.id)
      throw new DomainError('CONFLICT', 'You cannot do this to your own account. Ask another admin.');
    // Of two admins who deactivate each other at the same moment, the second finds that they are out.
    await lockCollegeForUpdate(context);
    if ((await em.count(User, { id: actor.id, deactivatedAt: null })) === 0)
      throw new DomainError('FORBIDDEN', 'Your account has been deactivated.');

    const user = await lockAdminForUpdate(context, id, true);
    if (active === (user.deactivatedAt === null)) return user;
    audit(context, active ? 'user.reactivated' : 'user.deactivated', { person: user, newValue: user.email });
    user.deactivatedAt = active ? null : clock.now();
    await em.flush();
    await revokeAllTokens(context, [id]);
    await voidLinks(context, [id]);
    return user;
  },
});
