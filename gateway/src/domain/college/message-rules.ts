import { DEFAULT_LEAST_SESSIONS, messageRulesInput, noInput } from '@haazir/schema';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { collegeOf, type Context } from '../core/context';
import { command, query } from '../core/use-case';
import { lockCollegeForUpdate } from './for-update';

interface MessageRules {
  id: string;
  mailsNotices: boolean;
  pushesNotices: boolean;
  leastSessions: number;
  guardianBasis: string | null;
  sendsStatements: boolean;
  statementsSince: Date | null;
  absenceDays: number | null;
}

/** Until a college has chosen, nothing leaves the building. */
export async function messageRulesOf({ em }: Context, collegeId: string): Promise<MessageRules> {
  const [stored] = await execute<MessageRules>(
    em,
    sql`select college_id as id, mails_notices as "mailsNotices", pushes_notices as "pushesNotices", least_sessions as "leastSessions",
          guardian_basis as "guardianBasis", statements_since is not null as "sendsStatements", statements_since as "statementsSince",
          absence_days as "absenceDays"
        from message_rules where college_id = ${collegeId}`,
  );
  return (
    stored ?? {
      id: collegeId,
      mailsNotices: false,
      pushesNotices: false,
      leastSessions: DEFAULT_LEAST_SESSIONS,
      guardianBasis: null,
      sendsStatements: false,
      statementsSince: null,
      absenceDays: null,
    }
  );
}

const onOff = (on: boolean) => (on ? 'on' : 'off');
const linesOf = (rules: MessageRules) => [
  `Notices by mail: ${onOff(rules.mailsNotices)}`,
  `Notices on phones: ${onOff(rules.pushesNotices)}`,
  `Least sessions for a warning: ${rules.leastSessions}`,
  `Basis for writing to guardians: ${rules.guardianBasis ?? 'none'}`,
  `Monthly statements: ${onOff(rules.sendsStatements)}`,
  `Word of absence after days: ${rules.absenceDays ?? 'off'}`,
];

export const readMessageRules = query({
  needs: can.manageCollege,
  input: noInput,
  run: (context) => messageRulesOf(context, collegeOf(context)),
});

export const setMessageRules = command({
  needs: can.manageCollege,
  input: messageRulesInput,
  async run(
    context,
    { mailsNotices, pushesNotices, leastSessions, guardianBasis = null, sendsStatements, absenceDays = null },
  ) {
    const { id } = await lockCollegeForUpdate(context);
    const before = await messageRulesOf(context, id);
    const since = sendsStatements ? (before.statementsSince ?? context.clock.now()) : null;
    await execute(context.em, sql`delete from message_rules where college_id = ${id}`);
    await execute(
      context.em,
      sql`insert into message_rules values (${id}, ${mailsNotices}, ${pushesNotices}, ${leastSessions}, ${guardianBasis}, ${since}, ${absenceDays})`,
    );
    const after = await messageRulesOf(context, id);
    for (const [index, newValue] of linesOf(after).entries()) {
      const oldValue = linesOf(before)[index];
      if (newValue !== oldValue) audit(context, 'messages.updated', { oldValue, newValue });
    }
    return after;
  },
});
