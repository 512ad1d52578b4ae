import { noInput } from '@haazir/schema';
import { executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { collegeOf } from '../core/context';
import { query } from '../core/use-case';
import { sentToday } from '../outbox/mail-queue';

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
  needs: can.managePeople,
  input: noInput,
  async run(context): Promise<MailStatus | null> {
    if (!context.site.mail) return null;
    const status = await executeOne<Omit<MailStatus, 'dailyLimit'>>(
      context.em,
      sql`with unsent as (
            select name, email, error, state, attempted_at, server_at_fault from outbox m join user_account u on u.id = m.user_id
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
