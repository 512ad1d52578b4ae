import { MINUTE } from '@haazir/schema';
import { execute, sql } from '../../db/sql';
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

export interface QueuedMail {
  id: string;
  userId: string;
  kind: MailKind;
  attempts: number;
}

/** Writes one kind of mail as it is about to go, and may act on what came of it. */
export type MailWriter = (
  context: Context,
  mail: QueuedMail,
) => Promise<{
  message: Message;
  afterwards?: (context: Context, outcome: 'sent' | 'refused' | 'unknown') => Promise<void>;
}>;

export type MailKinds = Record<MailKind, MailWriter>;

/** Resolves with nothing once the mail server has accepted the message. */
export type Send = (message: Message) => Promise<Failure | undefined>;

/** Takes the next mail that is due and within the limit, resets first, and has it written. */
async function lease(context: Context, kinds: MailKinds, dailyLimit: number) {
  const now = context.clock.now();
  await execute(context.em, sql`select pg_advisory_xact_lock(${MAIL_LOCK})`);
  const [mail] = await execute<QueuedMail>(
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
  return { ...mail, ...(await kinds[mail.kind](context, mail)) };
}

type Leased = NonNullable<Awaited<ReturnType<typeof lease>>>;

function minutesToWait({ blame }: Failure, attempts: number): number | undefined {
  const wait = RETRY_AFTER_MINUTES[attempts - 1];
  if (blame === 'server') return Math.min(wait ?? Infinity, LONGEST_SERVER_WAIT_MINUTES);
  return blame === 'mailbox' ? wait : undefined;
}

async function settle(context: Context, mail: Leased, failure: Failure | undefined): Promise<void> {
  const { em, clock } = context;
  const wait = failure && minutesToWait(failure, mail.attempts);
  // Its row is gone if it has been withdrawn meanwhile.
  const [current] = await execute<object>(
    em,
    sql`update outgoing_mail set state = ${!failure ? 'sent' : wait ? 'waiting' : 'failed'}, error = ${failure?.error ?? null},
          server_at_fault = ${failure?.blame === 'server'}, next_attempt_at = ${new Date(+clock.now() + (wait ?? 0) * MINUTE)}
        where id = ${mail.id} returning id`,
  );
  if (current)
    await mail.afterwards?.(context, !failure ? 'sent' : failure.mayHaveArrived ? 'unknown' : 'refused');
}

/** Sends one mail. False when there is none to send just now, or the mail server is not taking any. */
export async function deliverNext(context: Context, kinds: MailKinds, send: Send): Promise<boolean> {
  const { mail: settings } = context.site;
  const mail =
    settings && (await inTransaction(context, (inner) => lease(inner, kinds, settings.dailyLimit)));
  if (!mail) return false;
  const renew = () =>
    execute(
      context.em,
      sql`update outgoing_mail set next_attempt_at = ${new Date(+context.clock.now() + LEASE)} where id = ${mail.id} and error is null`,
    );
  const renewing = setInterval(() => void renew().catch(() => undefined), MINUTE).unref();
  const failure = await send(mail.message).finally(() => clearInterval(renewing));
  await inTransaction(context, (inner) => settle(inner, mail, failure));
  return failure?.blame !== 'server';
}
