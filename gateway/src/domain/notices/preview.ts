import { messageRulesInput } from '@haazir/schema';
import { execute, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { collegeOf } from '../core/context';
import { query } from '../core/use-case';
import { unsubscribedAt } from '../people/guardians';

const NAMED = 8;

/** Who would hear from Haazir under these rules: how many, and the first few. */
export const previewAudiences = query({
  needs: can.manageCollege,
  heavy: true,
  input: messageRulesInput,
  async run(context, rules) {
    const { mail } = context.site;
    const members = sql`user_account u where college_id = ${collegeOf(context)} and deactivated_at is null`;
    const guardians = sql`select name || coalesce(', ' || email, '') as name from guardian g where ${unsubscribedAt} is null and student_id in (select id from ${members})`;
    const tellsGuardians = rules.sendsStatements || rules.absenceDays !== undefined;
    const audiences: [label: string, isOn: boolean, people: Sql][] = [
      [
        'Notices by mail',
        rules.mailsNotices,
        sql`select name from ${members} and confirmed and ${mail !== undefined}`,
      ],
      [
        'Notices on phones, for those who switch them on',
        rules.pushesNotices,
        sql`select name from ${members}`,
      ],
      [
        'Guardians, by mail',
        tellsGuardians,
        sql`${guardians} and email is not null and ${mail !== undefined}`,
      ],
      [
        'Guardians, through a webhook',
        tellsGuardians,
        sql`${guardians} and exists (select from webhook where college_id = ${collegeOf(context)} and disabled_at is null and events like '%guardian.message%')`,
      ],
    ];
    const found = [];
    for (const [label, , people] of audiences.filter(([, isOn]) => isOn)) {
      const rows = await execute<{ name: string; count: number }>(
        context.em,
        sql`select name, count(*) over ()::int from (${people}) people order by name limit ${NAMED}`,
      );
      found.push({ label, count: rows[0]?.count ?? 0, firstNames: rows.map(({ name }) => name) });
    }
    return { audiences: found, dailyMailLimit: mail?.dailyLimit ?? null };
  },
});
