import { type DateRange, dateRangeInput, id, pageInput } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { findClass } from '../access/classes';
import { byId } from '../core/by-id';
import type { ActorContext, Context } from '../core/context';
import { type Page, slicePage } from '../core/paging';
import { query } from '../core/use-case';
import { type Figures, sumFigures } from '../ledger/figures';
import { rulesOf } from '../ledger/rules';
import { asOfRange, tally } from '../ledger/tally';

/** What a file says of a student. Reading 500 whole accounts takes longer than counting their marks. */
export interface ListedStudent {
  id: string;
  name: string;
  email: string;
  rollNumber: string | null;
  collegeName: string | null;
}

export interface ReportRow {
  enrollmentId: string;
  student: ListedStudent;
  figures: Figures;
}

export interface ClassReport<Row = ReportRow> extends DateRange {
  class: Class;
  rows: Page<Row>;
  /** All students' places together. */
  overall: Figures;
}

export const reportInput = dateRangeInput.safeExtend({ classId: id(), ...pageInput.shape });

function listedStudents({ em }: ActorContext, classId: string) {
  return execute<ListedStudent & { enrollmentId: string }>(
    em,
    sql`select e.id as "enrollmentId", u.id, u.name, email, roll_number as "rollNumber",
          (select name from college where id = u.college_id) as "collegeName"
        from enrollment e, lateral (select * from user_account where id = e.student_id offset 0) u
        where e.class_id = ${classId} and e.status = 'approved' order by roll_key, u.name, email`,
  );
}

/** A page of rows with each student's whole account, for a caller who may ask for any field of it. */
export async function withAccounts<Row extends { student: { id: string } }>(
  { em }: Context,
  page: Page<Row>,
) {
  const accounts = byId(
    await em.find(
      User,
      page.items.map(({ student }) => student.id),
    ),
  );
  const items = page.items.flatMap((row) =>
    accounts.has(row.student.id) ? { ...row, student: accounts.get(row.student.id) } : [],
  );
  return { ...page, items };
}

export async function wholeReport(context: ActorContext, classId: string, range: DateRange) {
  const reported = await findClass(context, classId);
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
  needs: can.viewAttendance,
  input: reportInput,
  async run(context, { classId, first, after, ...range }): Promise<ClassReport> {
    const report = await wholeReport(context, classId, range);
    return { ...report, rows: slicePage(report.rows, { first, after }) };
  },
});
