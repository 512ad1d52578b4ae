import { type DateRange, dateRangeInput, id, pageInput } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { Enrollment } from '../../db/entities/enrollment';
import type { User } from '../../db/entities/user';
import { sql } from '../../db/sql';
import { type Figures, figuresOf, tally } from '../attendance/counting';
import { findOwnClass, STAFF } from '../classes/access';
import { ROLL_ORDER } from '../colleges/roll-number';
import { type Page, slicePage } from '../core/paging';
import { query } from '../core/use-case';

export interface ReportRow {
  student: User;
  figures: Figures;
}

export interface ClassReport extends DateRange {
  class: Class;
  rows: Page<ReportRow>;
  /** All students' places together. */
  overall: Figures;
}

/** Every approved student, those who never came too, in roll order. */
export const readClassReport = query({
  roles: STAFF,
  input: dateRangeInput.safeExtend({ classId: id(), ...pageInput.shape }),
  async run(context, { classId, first, after, ...range }): Promise<ClassReport> {
    const reported = await findOwnClass(context, classId);
    const enrollments = await context.em.find(
      Enrollment,
      { class: reported, status: 'approved' },
      { orderBy: { student: ROLL_ORDER } },
    );
    const figuresFor = await tally(context, sql`e.class_id = ${classId}`, range);
    const rows = enrollments.map((enrollment) => ({
      student: enrollment.student,
      figures: figuresFor(enrollment.id),
    }));
    const sum = (key: keyof Figures) => rows.reduce((total, { figures }) => total + figures[key], 0);
    const overall = figuresOf(sum('attendedSessions'), sum('totalSessions'));
    return { class: reported, ...range, rows: slicePage(rows, { first, after }), overall };
  },
});
