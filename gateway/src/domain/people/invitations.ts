import { idInput, userFilterInput } from '@haazir/schema';
import { College } from '../../db/entities/college';
import { User } from '../../db/entities/user';
import { findBySql } from '../../db/find-by-sql';
import { execute, executeOne, sql } from '../../db/sql';
import { inParts } from '../../scheduling/in-turns';
import { can } from '../access/capabilities';
import { membersToManage } from '../access/members';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError } from '../core/domain-error';
import { command, query } from '../core/use-case';
import { refuseIfSsoRequired } from '../identity/college-demands';
import { issueLink, issueLinks } from '../identity/links';
import { queueMail, requireMail } from '../outbox/mail-queue';
import { lockConfirmedMember } from './directory';

const MOST_LINKS_AT_ONCE = 10_000;

async function refuseUselessLinks(context: ActorContext): Promise<void> {
  refuseIfSsoRequired(context, { college: await context.em.findOne(College, collegeOf(context)) });
}

/** A link for one member: to activate if they have no password, and otherwise to reset it. */
export const issueMemberLink = command({
  needs: can.managePeople,
  needsLogin: true,
  input: idInput,
  async run(context, { id }) {
    const user = await lockConfirmedMember(context, id);
    if (user.deactivatedAt)
      throw new DomainError('CONFLICT', `${user.name} is deactivated. Reactivate the account first.`);
    refuseIfSsoRequired(context, user);
    return issueLink(context, user);
  },
});

/** Links for those whom the filter keeps and who have set no password yet, by section and roll number. */
export const issueActivationLinks = command({
  needs: can.managePeople,
  heavy: true,
  needsLogin: true,
  input: userFilterInput,
  async run(context, filter) {
    await refuseUselessLinks(context);
    const which = membersToManage(context, { ...filter, status: 'notActivated' });
    const found = await execute<{ id: string }>(
      context.em,
      sql`select id from user_account where ${which} order by id for no key update`,
    );
    if (found.length > MOST_LINKS_AT_ONCE) {
      throw new DomainError(
        'CONFLICT',
        `That is ${found.length} people, and the most at once is ${MOST_LINKS_AT_ONCE}. Choose a department or a batch.`,
      );
    }
    const users = await findBySql(
      context.em,
      User,
      sql`select * from user_account where id in (select unnest(${found.map(({ id }) => id)}::uuid[]))
          order by department, batch, section, roll_key, name, email`,
    );
    // None of them is changed, and the commit would compare them all in one go.
    context.em.clear();
    const links = [];
    for (const part of inParts(users, 1000)) links.push(await issueLinks(context, part));
    return links.flat();
  },
});

/** How many of the same people hold a link that works, which a new one would void. */
export const countActivationLinks = query({
  needs: can.managePeople,
  input: userFilterInput,
  async run(context, filter) {
    const which = membersToManage(context, { ...filter, status: 'notActivated' });
    const { count } = await executeOne<{ count: number }>(
      context.em,
      sql`select count(distinct user_id)::int from account_link
          where expires_at >= ${context.clock.now()} and user_id in (select id from user_account where ${which})`,
    );
    return count;
  },
});

/** The same people's links, by mail. Returns how many were queued. */
export const mailActivationLinks = command({
  needs: can.managePeople,
  needsLogin: true,
  input: userFilterInput,
  async run(context, filter) {
    requireMail(context);
    await refuseUselessLinks(context);
    const queued = await queueMail(
      context,
      'activation',
      membersToManage(context, { ...filter, status: 'notActivated' }),
    );
    for (const person of queued) audit(context, 'link.mailed', { person, newValue: person.email });
    return queued.length;
  },
});
