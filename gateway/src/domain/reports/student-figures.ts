import {
  type Effect,
  effectOf,
  id,
  idsInput,
  type MarkStatus,
  type Outcome,
  pageInput,
} from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { findByIds } from '../../db/find-by-sql';
import { anyOf, execute, executePrepared, sql } from '../../db/sql';
import { inParts } from '../../scheduling/in-turns';
import { can } from '../access/capabilities';
import { isEnrollmentInScope } from '../access/classes';
import { byId } from '../core/by-id';
import { type Page, slicePage } from '../core/paging';
import { query } from '../core/use-case';
import { places } from '../ledger/places';
import { rulesOf } from '../ledger/rules';
import { withEarlierClasses } from '../ledger/spans';
import { lookUp, tallyEach } from '../ledger/tally';
import { tallyOwnAround } from './own-figures';

export const readFigures = query({
  needs: can.viewClass,
  input: idsInput,
  async run(context, { ids }) {
    if (context.scope === 'own') return lookUp(context, await tallyOwnAround(context, ids));
    const tallied = [];
    for (const part of inParts(ids, 2000))
      tallied.push(await tallyEach(context, sql`e.id = any(${part}) and ${isEnrollmentInScope(context)}`));
    return lookUp(context, tallied.flat());
  },
});

export interface HistoryEntry {
  session: AttendanceSession;
  outcome: Outcome;
  effect: Effect;
  weight: number;
  markedAt: Date | null;
}

/** One enrolment's places, with those in the classes that the student was moved from, newest first. */
export const readHistory = query({
  needs: can.viewClass,
  input: pageInput.extend({ enrollmentId: id() }),
  async run(context, { enrollmentId, ...request }): Promise<Page<HistoryEntry>> {
    const which = withEarlierClasses(sql`e.id = ${enrollmentId} and ${isEnrollmentInScope(context)}`);
    const rows = await execute<Omit<HistoryEntry, 'session' | 'effect'> & { sessionId: string }>(
      context.em,
      sql`select session_id as "sessionId", outcome, weight,
          case when outcome in ('present', 'late') then marked_at end as "markedAt"
        from ${places(which, {}, context.clock.now())} place join attendance_session s on s.id = session_id
          order by s.start_time desc, s.created_at desc, s.id`,
    );
    const page = slicePage(rows, request);
    const sessions = await findByIds(
      context.em,
      AttendanceSession,
      page.items.map((row) => row.sessionId),
    );
    const items = page.items.flatMap(({ sessionId, ...entry }) => {
      const session = sessions.get(sessionId);
      return session ? [{ session, effect: effectOf(entry.outcome, rulesOf(session.class)), ...entry }] : [];
    });
    return { ...page, items };
  },
});

/** The acting student's marks in the given sessions, by session. */
export const readOwnMarks = query({
  needs: can.attend,
  input: idsInput,
  run: async ({ em, actor }, { ids }) =>
    byId(
      await executePrepared<{ id: string; status: MarkStatus }>(
        em,
        sql`select session_id as id, status from mark where student_id = ${actor.id} and session_id = ${anyOf(ids)}`,
      ),
    ),
});

/** What became of the acting student at each of these sessions that counts for them. */
export const readOwnOutcomes = query({
  needs: can.attend,
  input: idsInput,
  async run({ em, actor, clock }, { ids }) {
    const which = sql`e.student_id = ${actor.id} and e.class_id in (select class_id from attendance_session where id = ${anyOf(ids)})`;
    const rows = await executePrepared<{ id: string; outcome: Outcome }>(
      em,
      sql`select session_id as id, outcome from ${places(which, {}, clock.now(), sql`s.id = ${anyOf(ids)}`)} place`,
    );
    return byId(rows);
  },
});
