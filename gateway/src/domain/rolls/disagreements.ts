import {
  flag,
  id,
  idsInput,
  type MarkMethod,
  type MarkStatus,
  optional,
  overridableInput,
  pageInput,
} from '@haazir/schema';
import { RollDisagreement } from '../../db/entities/roll-disagreement';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { isSessionInScope } from '../access/classes';
import { refuseOutsideOwnDays } from '../access/substitutes';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { writeMarks } from '../ledger/marks';
import { isOnRoster } from '../ledger/spans';

/** Those that can still be answered. A student who was not called, and has been marked since, needs no answer. */
function openInScope(context: ActorContext) {
  return sql`select d.id from roll_disagreement d join attendance_session s on s.id = d.session_id
    join class c on c.id = s.class_id and c.archived_at is null
    join enrollment e on e.class_id = c.id and e.student_id = d.student_id and ${isOnRoster(sql`s.start_time`)}
    where ${isSessionInScope(context)}
      and (d.called is not null or not exists (select from mark where session_id = s.id and student_id = d.student_id))`;
}

export const listDisagreements = query({
  needs: can.correctAttendance,
  input: pageInput.extend({ sessionId: optional(id()) }),
  run: (context, { sessionId, ...page }) =>
    findPage(
      context.em,
      RollDisagreement,
      {
        where: { id: among(openInScope(context)), ...(sessionId && { session: sessionId }) },
        orderBy: { createdAt: 'asc' },
      },
      page,
    ),
});

/** The mark that stands in each. */
export const readDisputedMarks = query({
  needs: can.correctAttendance,
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<{ id: string; status: MarkStatus; method: MarkMethod; markedAt: Date }>(
        context.em,
        sql`select d.id, status, method, marked_at as "markedAt" from roll_disagreement d join mark using (session_id, student_id)
            where d.id = any(${ids}) and d.id in (${openInScope(context)})`,
      ),
    ),
});

export const resolveDisagreement = command({
  needs: can.correctAttendance,
  input: overridableInput.extend({ followRoll: flag('Follow roll') }),
  async run(context, { id: asked, followRoll, reason }) {
    const { em, events } = context;
    const found = await em.findOne(RollDisagreement, {
      $and: [{ id: asked }, { id: among(openInScope(context)) }],
    });
    if (!found) throw notFound('Disagreement');
    const { session, student, called } = found;
    await refuseOutsideOwnDays(context, session);
    if (followRoll)
      await writeMarks(context, session, { studentIds: [student.id], status: called ?? 'present', reason });
    await execute(em, sql`delete from roll_disagreement where id = ${asked}`);
    events.publish(topics.roster(session.class.id));
    return session;
  },
});
