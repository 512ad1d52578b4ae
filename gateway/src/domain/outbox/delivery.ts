import { formatDateTime, MINUTE } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { type AccountLink, addLinks } from '../identity/links';
import { audit } from '../core/audit';
import type { Context } from '../core/context';
import { inTransaction } from '../core/use-case';
import { type MailKind, sentToday } from './mail-queue';

const RETRY_AFTER_MINUTES = [1, 5, 30, 120, 360, 720];
/** What the operator must mend is tried again for ever, and soon after they have. */
const LONGEST_SERVER_WAIT_MINUTES = 30;
/** How long a mail stays with the gateway that took it, in case that one dies. It is renewed while the mail is going. */
const LEASE = 10 * MINUTE;
/** Invitations leave the rest of the day's limit to resets, which somebody is waiting for. */
const INVITATIONS_SHARE = 0.9;
const MAIL_LOCK = 0x4841_4d4c;

export interface Message {
  to: { name: string; address: string };
  subject: string;
  text: string;
}

export interface Failure {
  error: string;
  /** The recipient is refused for good, or for now; or the fault lies with the server, the login or the sender. */
  blame: 'recipient' | 'mailbox' | 'server';
  /** The server never said no, so it may have taken the message all the same. */
  mayHaveArrived: boolean;
}

/** Resolves with nothing once the mail server has accepted the message. */
export type Send = (message: Message) => Promise<Failure | undefined>;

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
  const [link] = await addLinks(context, [user], mail.id);
  return link && { ...mail, link };
}

type Leased = NonNullable<Awaited<ReturnType<typeof lease>>>;

function minutesToWait({ blame }: Failure, attempts: number): number | undefined {
  const wait = RETRY_AFTER_MINUTES[attempts - 1];
  if (blame === 'server') return Math.min(wait ?? Infinity, LONGEST_SERVER_WAIT_MINUTES);
  return blame === 'mailbox' ? wait : undefined;
}

/** Only a mail that has gone voids the links from before it, and none voids one that an earlier try of its own carried. */
async function settle({ em, clock }: Context, mail: Leased, failure: Failure | undefined): Promise<void> {
  const wait = failure && minutesToWait(failure, mail.attempts);
  // Its row is gone if a newer link has been issued meanwhile, or one has been used.
  const [current] = await execute<object>(
    em,
    sql`update outgoing_mail set state = ${!failure ? 'sent' : wait ? 'waiting' : 'failed'}, error = ${failure?.error ?? null},
          server_at_fault = ${failure?.blame === 'server'}, next_attempt_at = ${new Date(+clock.now() + (wait ?? 0) * MINUTE)}
        where id = ${mail.id} returning id`,
  );
  if (current && !failure)
    await execute(
      em,
      sql`delete from account_link where user_id = ${mail.userId} and mail_id is distinct from ${mail.id}`,
    );
  if (failure && !failure.mayHaveArrived)
    await execute(em, sql`delete from account_link where hash = ${mail.link.hash}`);
}

/** Sends one mail. False when there is none to send just now, or the mail server is not taking any. */
export async function deliverNext(context: Context, send: Send): Promise<boolean> {
  const { mail: settings } = context.site;
  const mail = settings && (await inTransaction(context, (inner) => lease(inner, settings.dailyLimit)));
  if (!mail) return false;
  const renew = () =>
    execute(
      context.em,
      sql`update outgoing_mail set next_attempt_at = ${new Date(+context.clock.now() + LEASE)} where id = ${mail.id} and error is null`,
    );
  const renewing = setInterval(() => void renew().catch(() => undefined), MINUTE).unref();
  const failure = await send(compose(mail.link)).finally(() => clearInterval(renewing));
  await inTransaction(context, (inner) => settle(inner, mail, failure));
  return failure?.blame !== 'server';
}
