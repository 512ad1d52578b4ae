import { idInput } from '@haazir/schema';
import { Term } from '../../db/entities/term';
import { executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import type { Context } from '../core/context';
import { counted } from '../core/domain-error';
import { query } from '../core/use-case';
import { isOpen } from '../ledger/session-timing';
import { hasFigures } from '../ledger/spans';
import { findTerm } from './terms';

/** What closing a term now would cut short, in sentences. */
export async function describeUnfinished({ em, clock }: Context, term: Term): Promise<string[]> {
  const now = clock.now();
  const ofTerm = sql`class_id in (select id from class where term_id = ${term.id} and archived_at is null)`;
  const { corrections, rolls, leave, sessions, objections } = await executeOne<
    Record<'corrections' | 'rolls' | 'leave' | 'sessions' | 'objections', number>
  >(
    em,
    sql`select
      (select count(*)::int from correction_request r join attendance_session s on s.id = session_id where state = 'pending' and ${ofTerm}) as corrections,
      ((select count(*) from roll_call where state = 'pending' and ${ofTerm})
        + (select count(*) from change_request where state = 'pending' and ${ofTerm}))::int as rolls,
      (select count(*)::int from leave_request where college_id = ${term.collegeId} and state = 'pending' and start_time <= ${now}
        and student_id in (select student_id from enrollment e where ${ofTerm} and ${hasFigures})) as leave,
      (select count(*)::int from objection join publication p on p.id = publication_id where term_id = ${term.id} and state = 'pending') as objections,
      (select count(*)::int from attendance_session s where ${ofTerm} and ${isOpen(now)}) as sessions`,
  );
  return [
    ...(corrections > 0 ? [`${counted(corrections, 'correction request')} would stay unanswered.`] : []),
    ...(rolls > 0
      ? [
          `${counted(rolls, 'roll or change', 'rolls or changes')} waiting for approval would not be recorded.`,
        ]
      : []),
    ...(leave > 0 ? [`${counted(leave, 'leave request')} still waiting would no longer count in it.`] : []),
    ...(objections > 0
      ? [`${counted(objections, 'objection')} still open could no longer change a mark.`]
      : []),
    ...(sessions > 0 ? [`${counted(sessions, 'running or scheduled session')} would end.`] : []),
  ];
}

export const readUnfinished = query({
  needs: can.manageTerms,
  input: idInput,
  run: async (context, { id }) => describeUnfinished(context, await findTerm(context, id)),
});
