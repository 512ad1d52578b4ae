import { type DateRange, dateRangeInput, id, pageInput } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import type { College } from '../../db/entities/college';
import type { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { type Figures, sumFigures } from '../ledger/figures';
import { asOfRange, tally } from '../ledger/tally';
import { findOwnClass, STAFF } from '../access/classes';
import { rulesOf } from '../college/policy';
import type { ActorContext } from '../core/context';
import { type Page, slicePage } from '../core/paging';
import { query } from '../core/use-case';

export interface ReportRow {
  enrollmentId: string;
  student: Omit<User, 'college' | 'rollKey' | 'passwordHash'> & {
    college: Pick<College, 'id' | 'name'> | null;
  };
  figures: Figures;
}

export interface ClassReport<Row = ReportRow> extends DateRange {
  class: Class;
  rows: Page<Row>;
  /** All students' places together. */
  overall: Figures;
}

export const reportInput = dateRangeInput.safeExtend({ classId: id(), ...pageInput.shape });

/** Plain rows in the shape of users, since making 500 entities takes longer than counting their marks. */
function listedStudents({ em }: ActorContext, classId: string) {
  return execute<ReportRow['student'] & { enrollmentId: string }>(
    em,
    sql`
      select e.id as "enrollmentId", u.id, u.created_at as "createdAt", role, u.name, email, confirmed, roll_number as "rollNumber",
        department, batch, section, lab_group as "group", deactivated_at as "deactivatedAt", password_hash is not null as "hasPassword",
        (select json_build_object('id', id, 'name', name) from college where id = u.college_id) as college
      from enrollment e, lateral (select * from user_account where id = e.student_id offset 0) u
      where e.class_id = ${classId} and e.status = 'approved' order by roll_key, u.name, email`,
  );
}

export async function wholeReport(context: ActorContext, classId: string, range: DateRange) {
  const reported = await findOwnClass(context, classId);
  const [students, figuresFor] = await Promise.all([
    listedStudents(context, classId),
    tally(context, sql`e.class_id = ${classId}`, range),
  ]);
  const rows = students.map((student): ReportRow => ({
    enrollmentId: student.enrollmentId,
    student,
    figures: figuresFor(student.enrollmentId),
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
