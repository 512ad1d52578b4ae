import { type DateRange, dateRangeInput, id, pageInput } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { Enrollment } from '../../db/entities/enrollment';
import type { User } from '../../db/entities/user';
import { sql } from '../../db/sql';
import { asOfRange, type Figures, sumFigures, tally } from '../attendance/tally';
import { findOwnClass, STAFF } from '../classes/access';
import { rulesOf } from '../colleges/policy';
import { ROLL_ORDER } from '../colleges/roll-number';
import type { ActorContext } from '../core/context';
import { type Page, slicePage } from '../core/paging';
import { query } from '../core/use-case';

export interface ReportRow {
  enrollmentId: string;
  student: User;
  figures: Figures;
}

export interface ClassReport<Row = ReportRow> extends DateRange {
  class: Class;
  rows: Page<Row>;
  /** All students' places together. */
  overall: Figures;
}

export const reportInput = dateRangeInput.safeExtend({ classId: id(), ...pageInput.shape });

export async function wholeReport(context: ActorContext, classId: string, range: DateRange) {
  const reported = await findOwnClass(context, classId);
  const enrollments = await context.em.find(
    Enrollment,
    { class: reported, status: 'approved' },
    { orderBy: { student: ROLL_ORDER } },
  );
  const figuresFor = await tally(context, sql`e.class_id = ${classId}`, range);
  const rows = enrollments.map(({ id: enrollmentId, student }): ReportRow => ({
    enrollmentId,
    student,
    figures: figuresFor(enrollmentId),
  }));
  const overall = sumFigures(
    rows.map(({ figures }) => figures),
    rulesOf(reported),
    asOfRange(range, context.clock.now()),
  );
  return { class: reported, ...range, rows, overall };
}

/** Every approved student, those who never came too, in roll order. */
export const readClassReport = query({
  roles: STAFF,
  input: reportInput,
  async run(context, { classId, first, after, ...range }): Promise<ClassReport> {
    const report = await wholeReport(context, classId, range);
    return { ...report, rows: slicePage(report.rows, { first, after }) };
  },
});
