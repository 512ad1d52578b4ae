import { formatDateTime, MINUTE } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { type AccountLink, replaceLinks } from '../accounts/links';
import { audit } from '../core/audit';
import type { Context } from '../core/context';
import { inTransaction } from '../core/use-case';
import { type MailKind, sentToday } from './outbox';

const RETRY_AFTER_MINUTES = [1, 5, 30, 120, 360, 720];
/** How long a mail stays with the gateway that took it, in case that one dies. */
const LEASE = 10 * MINUTE;
/** Invitations leave the rest of the day's limit to resets, which somebody is waiting for. */
const INVITATIONS_SHARE = 0.9;
const MAIL_LOCK = 0x4841_4d4c;

export interface Message {
  to: { name: string; address: string };
  subject: string;
  text: string;
}

/** Resolves with nothing once the mail server has accepted the message. */
export type Send = (message: Message) => Promise<{ error: string; permanent: boolean } | undefined>;

function compose({ user, url, expiresAt }: AccountLink): Message {
  const [subject, opening, closing] = user.passwordHash
    ? [
        'Reset your Haazir password',
        'Open this link to choose a new password:',
        'If you did not ask for it, your password is unchanged, and you need do nothing.',
      ]
    : [
        'Set up your Haazir account',
        `${user.college?.name} takes attendance with Haazir. Open this link to choose your password:`,
        'Do not pass it on: whoever opens it gets your account.',
      ];
  const text = [
    `Hello ${user.name},`,
    opening,
    url,
    `It works once, until ${formatDateTime(expiresAt)} (India time). ${closing}`,
  ].join('\n\n');
  return { to: { name: user.name, address: user.email }, subject, text };
}

/** Takes the next mail that is due and within the limit, resets first, and makes its link. */
async function lease(context: Context, dailyLimit: number) {
  const now = context.clock.now();
  await execute(context.em, sql`select pg_advisory_xact_lock(${MAIL_LOCK})`);
  const [mail] = await execute<{ id: string; userId: string; kind: MailKind; attempts: number }>(
    context.em,
    sql`update outgoing_mail set attempts = attempts + 1, attempted_at = ${now}, next_attempt_at = ${new Date(+now + LEASE)}, error = null
        where id = (
          select id from outgoing_mail
          where state = 'waiting' and next_attempt_at <= ${now}
            and ${sentToday(now)} < case kind when 'reset' then ${dailyLimit}::int else ${Math.ceil(dailyLimit * INVITATIONS_SHARE)} end
          order by kind = 'reset' desc, created_at limit 1)
        returning id, user_id as "userId", kind, attempts`,
  );
  if (!mail) return undefined;
  const user = await context.em.findOneOrFail(User, mail.userId);
  if (mail.kind === 'reset' && mail.attempts === 1)
    audit({ ...context, actor: null }, 'link.mailed', {
      person: user,
      newValue: user.email,
      reason: 'Forgot password',
    });
  const [link] = await replaceLinks(context, [user]);
  return link && { ...mail, link };
}

/** Sends one mail. False when there is none to send just now, or the mail server is not taking any. */
export async function deliverNext(context: Context, send: Send): Promise<boolean> {
  const { mail: settings } = context.site;
  const mail = settings && (await inTransaction(context, (inner) => lease(inner, settings.dailyLimit)));
  if (!mail) return false;

  const failure = await send(compose(mail.link));
  const wait = failure?.permanent ? undefined : RETRY_AFTER_MINUTES[mail.attempts - 1];
  const state = !failure ? 'sent' : wait ? 'waiting' : 'failed';
  await execute(
    context.em,
    sql`update outgoing_mail set state = ${state}, error = ${failure?.error ?? null},
          next_attempt_at = ${new Date(+context.clock.now() + (wait ?? 0) * MINUTE)}
        where id = ${mail.id}`,
  );
  return !failure || failure.permanent;
}
