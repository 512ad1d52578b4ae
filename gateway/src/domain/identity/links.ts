import { DAY } from '@haazir/schema';
import type { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { audit } from '../core/audit';
import type { Context } from '../core/context';
import { hashOf, newSecret } from '../core/secrets';

// A link lets its holder set one account's password, once. Using one voids the account's others. It has several only
// while a mail is being sent, or when a mail was tried again that may have arrived already.

const ACTIVATION_LASTS = 14 * DAY;
const RESET_LASTS = DAY;

export interface AccountLink {
  user: User;
  url: string;
  hash: string;
  expiresAt: Date;
}

/** Mail that has not gone yet goes too, since sending it would make a new link. It goes first, to wait for one being made. */
export async function voidLinks({ em }: Context, userIds: string[]): Promise<void> {
  await execute(em, sql`delete from outbox where user_id = any(${userIds}) and state <> 'sent'`);
  await execute(em, sql`delete from account_link where user_id = any(${userIds})`);
}

/** Adds a link for each user. Only hashes are kept, so the addresses that it returns can never be shown again. */
export async function addLinks(context: Context, users: User[], mailId?: string): Promise<AccountLink[]> {
  const now = context.clock.now();
  const made = users.map((user) => ({
    user,
    secret: newSecret(),
    expiresAt: new Date(+now + ((user.passwordHash ?? user.ssoSubject) ? RESET_LASTS : ACTIVATION_LASTS)),
  }));
  const records = made.map(({ user, secret, expiresAt }) => ({
    user_id: user.id,
    hash: hashOf(secret),
    expires_at: expiresAt,
    mail_id: mailId,
  }));
  await execute(
    context.em,
    sql`insert into account_link select * from json_populate_recordset(null::account_link, ${JSON.stringify(records)})`,
  );
  return made.map(({ user, secret, expiresAt }) => ({
    user,
    expiresAt,
    hash: hashOf(secret),
    url: `${context.site.publicUrl}/set-password#${secret}`,
  }));
}

/** Links for an admin to hand out. */
export async function issueLinks(context: Context, users: User[]): Promise<AccountLink[]> {
  await voidLinks(
    context,
    users.map(({ id }) => id),
  );
  for (const { id, name, passwordHash } of users)
    audit(context, 'link.issued', { person: { id, name }, newValue: passwordHash ? 'reset' : 'activation' });
  return addLinks(context, users);
}

export async function issueLink(context: Context, user: User): Promise<AccountLink> {
  const [link] = await issueLinks(context, [user]);
  if (!link) throw new Error('No link was made');
  return link;
}

export async function forgetExpiredLinks({ em, clock }: Context): Promise<void> {
  await execute(em, sql`delete from account_link where expires_at < ${clock.now()}`);
}
