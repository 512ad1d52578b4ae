import { effectOf, type Outcome, percentageOf } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { among, execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { byId } from '../core/by-id';
import { slicePage } from '../core/paging';
import { inSnapshot, query } from '../core/use-case';
import { isHeldWithin, places } from '../ledger/places';
import { rulesOf } from '../ledger/rules';
import { type ClassReport, reportInput, type ReportRow, wholeReport } from './class-report';

interface RegisterRow extends ReportRow {
  /** One for each column. Null where the session does not count for the student. */
  outcomes: (Outcome | null)[];
}

export interface Register extends ClassReport<RegisterRow> {
  columns: { session: AttendanceSession; attended: number; total: number; percentage: number }[];
}

/** Students by sessions, oldest session first. */
export const readRegister = query({
  needs: can.viewAttendance,
  input: reportInput,
  run: (outer, { classId, first, after, ...range }) =>
    inSnapshot(outer, async (context): Promise<Register> => {
      const now = context.clock.now();
      const report = await wholeReport(context, classId, range, true);
      const rules = rulesOf(report.class);
      const held = sql`select id from attendance_session s where class_id = ${classId} and ${isHeldWithin(range, now)}`;
      const sessions = await context.em.find(
        AttendanceSession,
        { id: among(held) },
        { orderBy: { startTime: 'asc', createdAt: 'asc', id: 'asc' } },
      );
      const cells = byId(
        await execute<{ id: string; bySession: Record<string, Outcome> }>(
          context.em,
          sql`select enrollment_id as id, json_object_agg(session_id, outcome) as "bySession"
            from ${places(sql`e.class_id = ${classId}`, range, now)} place group by 1`,
        ),
      );

      const rows = report.rows.map((row) => ({
        ...row,
        outcomes: sessions.map((session) => cells.get(row.enrollmentId)?.bySession[session.id] ?? null),
      }));
      const columns = sessions.map((session, index) => {
        const effects = rows
          .map((row) => row.outcomes[index])
          .map((outcome) => (outcome ? effectOf(outcome, rules) : 'leftOut'));
        const attended = effects.filter((effect) => effect === 'present').length;
        const total = effects.filter((effect) => effect !== 'leftOut').length;
        return {
          session,
          attended,
          total,
          percentage: percentageOf(attended, total, rules.requiredPercentage),
        };
      });
      return { ...report, columns, rows: slicePage(rows, { first, after }) };
    }),
});
