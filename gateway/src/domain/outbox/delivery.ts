import { HOUR, MINUTE, SECOND } from '@haazir/schema';
import { execute, executePrepared, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { inTransaction } from '../core/use-case';
import { sentToday } from './mail-queue';

export type Channel = 'mail' | 'push' | 'webhook';

const RETRY_AFTER: Record<Channel, number[]> = {
  mail: [MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR, 12 * HOUR],
  push: [30 * SECOND, 5 * MINUTE, 30 * MINUTE, 2 * HOUR],
  webhook: [10 * SECOND, 2 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 8 * HOUR, 12 * HOUR],
};
/** What the operator must mend is tried again for ever, and soon after they have. */
const LONGEST_SERVER_WAIT = 30 * MINUTE;
/** How long a message stays with the gateway that took it, in case that one dies. It is renewed while the message is going. */
const LEASE: Record<Channel, number> = { mail: 10 * MINUTE, push: 30 * SECOND, webhook: 30 * SECOND };
/** Other mail leaves the rest of the day's limit to resets, which somebody is waiting for. */
const OTHERS_SHARE = 0.9;
const MAIL_LOCK = 0x4841_4d4c;

export interface Mail {
  to: { name: string; address: string };
  subject: string;
  text: string;
  messageId?: string;
  headers?: Record<string, string | { prepared: true; value: string }>;
}

export interface Post {
  url: string;
  headers: Record<string, string>;
  body: Buffer | string;
}

export interface Failure {
  error: string;
  /** The recipient refuses for good, or for now; or the fault lies with the mail server, its login or the sender. */
  blame: 'recipient' | 'temporary' | 'server';
  /** The other side never said no, so it may have taken the message all the same. */
  mayHaveArrived: boolean;
  /** Of an HTTP answer. */
  status?: number;
}

export interface Queued {
  id: string;
  kind: string;
  attempts: number;
  userId: string | null;
  noticeId: string | null;
  pushSubscriptionId: string | null;
  guardianMessageId: string | null;
  webhookId: string | null;
  body: string | null;
}

interface Written<Message> {
  message: Message;
  afterwards?: (context: Context, failure: Failure | undefined, isLast: boolean) => Promise<void>;
}

/** Writes a message as it is about to go, and may act on what came of it. It can also put it off, or withdraw it. */
export type Writer<Message> = (
  context: Context,
  queued: Queued,
) => Promise<Written<Message> | { notBefore: Date } | 'withdrawn'>;

interface Carrier<Message> {
  channel: Channel;
  write: Writer<Message>;
  /** Resolves with nothing once the other side has accepted the message. */
  send: (message: Message) => Promise<Failure | undefined>;
}

/** Those who have something due: the mail server, a push service, or one webhook. */
export function dueReceivers({ em, clock }: Context) {
  return executePrepared<{ channel: Channel; receiver: string }>(
    em,
    sql`select distinct channel, receiver from outbox where state = 'waiting' and next_attempt_at <= ${clock.now()}`,
  );
}

/** Takes the receiver's next message that is due. Mail keeps within the day's limit, resets first and guardians last. */
async function lease({ em, clock, site }: Context, channel: Channel, receiver: string) {
  const now = clock.now();
  const limit = site.mail?.dailyLimit ?? 0;
  if (channel === 'mail') await execute(em, sql`select pg_advisory_xact_lock(${MAIL_LOCK})`);
  const next =
    channel === 'mail'
      ? sql`and (kind = 'reset' or ${sentToday(now)} < ${Math.ceil(limit * OTHERS_SHARE)}) and ${sentToday(now)} < ${limit}
            order by kind = 'reset' desc, kind = 'guardian', created_at`
      : sql`order by next_attempt_at`;
  const [queued] = await execute<Queued>(
    em,
    sql`update outbox set attempts = attempts + 1, attempted_at = ${now}, next_attempt_at = ${new Date(+now + LEASE[channel])}, error = null
        where id = (select id from outbox where receiver = ${receiver} and state = 'waiting' and next_attempt_at <= ${now} ${next}
          limit 1 for update skip locked)
        returning id, kind, attempts, user_id as "userId", notice_id as "noticeId", push_subscription_id as "pushSubscriptionId",
          guardian_message_id as "guardianMessageId", webhook_id as "webhookId", body`,
  );
  return queued;
}

async function takeNext<Message>(context: Context, carrier: Carrier<Message>, receiver: string) {
  const queued = await lease(context, carrier.channel, receiver);
  if (!queued) return 'none';
  const written = await carrier.write(context, queued);
  if (written !== 'withdrawn' && 'message' in written) return { ...queued, ...written };
  await execute(
    context.em,
    written === 'withdrawn'
      ? sql`delete from outbox where id = ${queued.id}`
      : sql`update outbox set attempts = attempts - 1, attempted_at = null, next_attempt_at = ${written.notBefore} where id = ${queued.id}`,
  );
  return 'passed';
}

function waitAfter({ blame }: Failure, channel: Channel, attempts: number): number | undefined {
  const wait = RETRY_AFTER[channel][attempts - 1];
  if (blame === 'server') return Math.min(wait ?? Infinity, LONGEST_SERVER_WAIT);
  return blame === 'temporary' ? wait : undefined;
}

/** Deals with one message. False when the receiver has none just now, or the mail server is not taking any. */
export async function deliverNext<Message>(
  context: Context,
  carrier: Carrier<Message>,
  receiver: string,
): Promise<boolean> {
  const taken = await inTransaction(context, (inner) => takeNext(inner, carrier, receiver));
  if (typeof taken === 'string') return taken === 'passed';
  const { clock } = context;
  const span = LEASE[carrier.channel];
  const renew = () =>
    execute(
      context.em,
      sql`update outbox set next_attempt_at = ${new Date(+clock.now() + span)} where id = ${taken.id} and error is null`,
    );
  const renewing = setInterval(() => void renew().catch(() => undefined), span / 3).unref();
  const failure = await carrier.send(taken.message).finally(() => clearInterval(renewing));

  const wait = failure && waitAfter(failure, carrier.channel, taken.attempts);
  await inTransaction(context, async (inner) => {
    // Its row is gone if it has been withdrawn meanwhile.
    const [current] = await execute<object>(
      inner.em,
      sql`update outbox set state = ${!failure ? 'sent' : wait ? 'waiting' : 'failed'}, error = ${failure?.error ?? null},
            server_at_fault = ${failure?.blame === 'server'}, next_attempt_at = ${new Date(+clock.now() + (wait ?? 0))}
          where id = ${taken.id} returning id`,
    );
    if (current) await taken.afterwards?.(inner, failure, !wait);
  });
  return failure?.blame !== 'server';
}
