import { effectOf, type Outcome, percentageOf, zoneOf } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { findBySql } from '../../db/find-by-sql';
import { execute, sql } from '../../db/sql';
import { mapInTurns } from '../../scheduling/in-turns';
import { can } from '../access/capabilities';
import { slicePage } from '../core/paging';
import { inSnapshot, query } from '../core/use-case';
import { isHeldWithin, standsAt } from '../ledger/places';
import { rulesOf } from '../ledger/rules';
import { outcomesByStudent } from '../ledger/sums';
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
  heavy: true,
  input: reportInput,
  run: (outer, { classId, first, after, ...range }) =>
    inSnapshot(outer, async (context): Promise<Register> => {
      const now = context.clock.now();
      const report = await wholeReport(context, classId, range, true);
      const rules = rulesOf(report.class);
      const sessions = await findBySql(
        context.em,
        AttendanceSession,
        sql`select * from attendance_session s where class_id = ${classId} and ${isHeldWithin(range, now, zoneOf(report.class.term))}
            order by ${standsAt}, start_time, created_at, id`,
      );
      const rows = report.rows.map((row): RegisterRow => ({
        ...row,
        outcomes: sessions.map(() => 'absent'),
      }));
      const outcomesOf = new Map(rows.map(({ student, outcomes }) => [student.id, outcomes]));
      const found = await execute<{ studentId: string; outcome: Outcome | 'held'; positions: number[] }>(
        context.em,
        outcomesByStudent(
          classId,
          sessions.map(({ id }) => id),
          range,
          now,
        ),
      );
      for (const { studentId, outcome, positions } of found) {
        const outcomes = outcomesOf.get(studentId) ?? [];
        for (const at of positions) if (outcomes[at]) outcomes[at] = outcome === 'held' ? null : outcome;
      }

      const columns = await mapInTurns(sessions, (session, index) => {
        let [attended, total] = [0, 0];
        for (const { outcomes } of rows) {
          const outcome = outcomes[index];
          const effect = outcome ? effectOf(outcome, rules) : 'leftOut';
          if (effect === 'present') attended++;
          if (effect !== 'leftOut') total++;
        }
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
