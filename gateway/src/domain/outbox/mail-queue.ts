import { DAY, noInput } from '@haazir/schema';
import { execute, executeOne, type Sql, sql } from '../../db/sql';
import { collegeOf, type Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { query } from '../core/use-case';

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
 * link: that is made as the mail is sent, so no working link is ever stored, or ages in the queue.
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

interface MailStatus {
  dailyLimit: number;
  sentToday: number;
  waiting: number;
  serverProblem: string | null;
  failureCount: number;
  failures: { name: string; email: string; error: string; willRetry: boolean }[];
}

/** Null when the server sends no mail. */
export const readMailStatus = query({
  roles: ['college_admin'],
  input: noInput,
  async run(context): Promise<MailStatus | null> {
    if (!context.site.mail) return null;
    const status = await executeOne<Omit<MailStatus, 'dailyLimit'>>(
      context.em,
      sql`with unsent as (
            select name, email, error, state, attempted_at, server_at_fault from outgoing_mail m join user_account u on u.id = m.user_id
            where u.college_id = ${collegeOf(context)} and state <> 'sent'
          )
          select ${sentToday(context.clock.now())} as "sentToday",
                 count(*) filter (where state = 'waiting')::int as waiting, count(error)::int as "failureCount",
            (select error from unsent where server_at_fault and error is not null order by attempted_at desc limit 1) as "serverProblem",
                 (select coalesce(json_agg(failure), '[]') from (
                    select name, email, error, state = 'waiting' as "willRetry" from unsent
                    where error is not null order by attempted_at desc limit 50) failure) as failures
          from unsent`,
    );
    return { ...status, dailyLimit: context.site.mail.dailyLimit };
  },
});

export async function forgetOldMail({ em, clock }: Context): Promise<void> {
  await execute(em, sql`delete from account_link where expires_at < ${clock.now()}`);
  await execute(
    em,
    sql`delete from outgoing_mail where state = 'sent' and attempted_at < ${new Date(+clock.now() - 2 * DAY)}`,
  );
}
