import { DAY } from '@haazir/schema';
import { execute, type Sql, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';

export type MailKind = 'activation' | 'reset';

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
export function queueMail({ em, clock, events }: Context, kind: MailKind, which: Sql) {
  events.publish(topics.mail);
  return execute<{ id: string; name: string; email: string }>(
    em,
    sql`with chosen as (select id, name, email from user_account where ${which}), queued as (
          insert into outgoing_mail as m (id, created_at, user_id, kind, state, attempts, next_attempt_at)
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
  return sql`(select count(*)::int from outgoing_mail where attempted_at > ${new Date(+now - DAY)} and error is null)`;
}

export async function forgetOldMail({ em, clock }: Context): Promise<void> {
  await execute(
    em,
    sql`delete from outgoing_mail where state = 'sent' and attempted_at < ${new Date(+clock.now() - 2 * DAY)}`,
  );
}
