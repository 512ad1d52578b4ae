import { DAY } from '@haazir/schema';
import { execute, type Sql, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';

export type MailKind = 'activation' | 'reset' | 'notice' | 'guardian';

export function requireMail({ site }: Context): void {
  if (!site.mail)
    throw new DomainError(
      'CONFLICT',
      "This server sends no mail. Your college's admin can give you a link instead.",
    );
}

/**
 * Queues one mail for each account that meets the condition, in place of any that has not gone yet. A row holds no
 * text: its kind's writer makes that as it is sent.
 */
export function queueMail({ em, clock, events }: Context, kind: 'activation' | 'reset', which: Sql) {
  events.publish(topics.outbox);
  return execute<{ id: string; name: string; email: string }>(
    em,
    sql`with chosen as (select id, name, email from user_account where ${which}), queued as (
          insert into outbox as m (id, created_at, user_id, kind, state, attempts, next_attempt_at)
          select gen_random_uuid(), ${clock.now()}, id, ${kind}, 'waiting', 0, ${clock.now()} from chosen
          on conflict (user_id) where state <> 'sent' do update
          set state = 'waiting', attempts = 0, next_attempt_at = excluded.next_attempt_at, kind = greatest(m.kind, excluded.kind)
          where m.error is not null or m.kind < excluded.kind
        )
        select * from chosen`,
  );
}

/** Mail that went, or is going, within the last 24 hours. */
export function sentToday(now: Date): Sql {
  return sql`(select count(*)::int from outbox where channel = 'mail' and attempted_at > ${new Date(+now - DAY)} and error is null)`;
}

/** The same on every try, so that a mailbox can drop a second copy. */
export function messageIdOf({ site }: Context, { id }: { id: string }): string {
  return `<${id}@${new URL(site.publicUrl).hostname}>`;
}

/** A webhook's deliveries are kept longer, to be resent. A link that could not be mailed stays, for the admin to see. */
export async function forgetOldMessages({ em, clock }: Context): Promise<void> {
  const daysAgo = (days: number) => new Date(+clock.now() - days * DAY);
  await execute(
    em,
    sql`delete from outbox where id in (select id from outbox where (state = 'sent' or (state = 'failed' and user_id is null))
          and coalesce(attempted_at, created_at) < case channel when 'webhook' then ${daysAgo(30)}::timestamptz else ${daysAgo(2)} end limit 20000)`,
  );
}
