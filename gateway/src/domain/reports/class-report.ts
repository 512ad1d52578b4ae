import { type DateRange, dateRangeInput, formatDate, id, pageInput, zoneOf } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { findByIds } from '../../db/find-by-sql';
import { executePrepared, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { findClass } from '../access/classes';
import { studentsOf, studentsOn } from '../college/listed-students';
import { byId } from '../core/by-id';
import type { ActorContext, Context } from '../core/context';
import { type Page, slicePage } from '../core/paging';
import { query } from '../core/use-case';
import { type Figures, sumFigures } from '../ledger/figures';
import { rulesOf } from '../ledger/rules';
import { hasFigures } from '../ledger/spans';
import { isOnList, tallyEach } from '../ledger/tally';
import { asOfRange } from '../ledger/within-dates';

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
  /** Says so, if they are no longer in the class. */
  departure: string | null;
}

export interface ClassReport<Row = ReportRow> extends DateRange {
  class: Class;
  rows: Page<Row>;
  /** All students' places together. */
  overall: Figures;
}

export const reportInput = dateRangeInput.safeExtend({ classId: id(), ...pageInput.shape });

/** In roll order. A closed term names them as they were when it closed. */
function listedStudents({ em }: ActorContext, { id: classId, term }: Class) {
  return executePrepared<ListedStudent & { enrollmentId: string }>(
    em,
    sql`select e.id as "enrollmentId", u.id, u.name, email, roll_number as "rollNumber", college_name as "collegeName"
        from enrollment e, lateral (select * from ${term?.closedAt ? studentsOf(term) : studentsOn(null)} u where id = e.student_id offset 0) u
        where e.class_id = ${classId} and ${hasFigures} order by roll_key, u.name, email`,
  );
}

/** A page of rows with each student's whole account, for a caller who may ask for any field of it. What the list says of them prevails. */
export async function withAccounts<Row extends { student: { id: string } }>(
  { em }: Context,
  page: Page<Row>,
) {
  const accounts = await findByIds(
    em,
    User,
    page.items.map(({ student }) => student.id),
  );
  const items = page.items.flatMap((row) => {
    const account = accounts.get(row.student.id);
    return account ? { ...row, student: { ...account, ...row.student } } : [];
  });
  return { ...page, items };
}

/** Those who were in the class at the end of the dates and, if `withFormer`, also whoever had a session there within them. */
export async function wholeReport(
  context: ActorContext,
  classId: string,
  range: DateRange,
  withFormer = false,
) {
  const reported = await findClass(context, classId);
  const [students, tallied] = await Promise.all([
    listedStudents(context, reported),
    tallyEach(context, sql`e.class_id = ${classId}`, range).then(byId),
  ]);
  const rows = students.flatMap((student): ReportRow | [] => {
    const { enrollmentId } = student;
    const own = tallied.get(enrollmentId);
    if (!own || !(isOnList(own, range) || (withFormer && own.hasPlaces))) return [];
    const departure =
      own.endedAt &&
      `${own.movedToId ? 'Moved to another class' : 'Left'} on ${formatDate(own.endedAt, zoneOf(reported.term))}`;
    return { enrollmentId, student, figures: own.figures, departure };
  });
  const overall = sumFigures(
    rows.map(({ figures }) => figures),
    rulesOf(reported),
    asOfRange(range, context.clock.now(), reported.term),
  );
  return { class: reported, ...range, rows, overall };
}

/** Every student, those who never came too, in roll order. */
export const readClassReport = query({
  needs: can.viewAttendance,
  heavy: true,
  input: reportInput,
  async run(context, { classId, first, after, ...range }): Promise<ClassReport> {
    const report = await wholeReport(context, classId, range);
    return { ...report, rows: slicePage(report.rows, { first, after }) };
  },
});
