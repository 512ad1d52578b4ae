import { fits, ImportedRow, Placement, placementKey } from '@haazir/schema';
import { execute, sql } from '../../../db/sql';
import { mapInTurns } from '../../../scheduling/in-turns';
import { type ActorContext, collegeOf } from '../../core/context';
import { shareAWord } from '../names';
import { FigureRow, GivenFigures, SeatSaid } from './figure-rows';
import { isNamed } from './subject-names';

export interface Seated extends Placement {
  id: string;
  classId: string;
  studentId: string;
  name: string;
  roll: string;
  subjectName: string;
  subjectCode: string;
  broughtUntil: Date | null;
  broughtTotal: number;
  broughtAttended: number;
  movedAt: Date | null;
  termId: string;
  lockedThrough: string | null;
}

export async function seatsByRoll(
  context: ActorContext,
  classId: string | undefined,
  termId: string | undefined,
): Promise<Map<string, Seated[]>> {
  const college = collegeOf(context);
  const rows = await execute<Seated>(
    context.em,
    sql`
      select e.id, c.id as "classId", u.id as "studentId", u.name, lower(u.roll_number) as roll, subject_name as "subjectName", subject_code as "subjectCode",
        c.department, c.batch, c.section, c.lab_group as "group",
        b.brought_until as "broughtUntil", b.brought_total as "broughtTotal", b.brought_attended as "broughtAttended", b.moved_at as "movedAt",
        c.term_id as "termId", to_char(t.locked_through, 'YYYY-MM-DD') as "lockedThrough"
      from enrollment e join class c on c.id = e.class_id join user_account u on u.id = e.student_id join term t on t.id = c.term_id,
        lateral (select * from enrollment where id = e.id or moved_to_id = e.id order by brought_until desc nulls last, brought_total desc limit 1) b
      where c.college_id = ${college} and u.college_id = ${college} and u.roll_number is not null
        and c.archived_at is null and e.status = 'approved' ${classId ? sql`and c.id = ${classId}` : sql``} ${termId ? sql`and t.id = ${termId}` : sql``}`,
  );
  const byRoll = new Map<string, Seated[]>();
  await mapInTurns(rows, (row) => byRoll.set(row.roll, [...(byRoll.get(row.roll) ?? []), row]));
  return byRoll;
}

export const NO_SUBJECT = 'There is no subject code.';

/** The one enrolment that a row is about, or why there is none. */
export function seatFor(
  { rollNumber, subject, section, group }: SeatSaid,
  name: string | undefined,
  byRoll: Map<string, Seated[]>,
  oneClass: boolean,
): Seated | string {
  const own = byRoll.get(rollNumber.toLowerCase()) ?? [];
  const [any] = own;
  if (!subject && !oneClass) return NO_SUBJECT;
  if (!any) return `Nobody with the roll number ${rollNumber} is in ${oneClass ? 'this' : 'a'} class.`;
  if (name && name !== any.name && !shareAWord(name, any.name))
    return `The roll number ${rollNumber} is ${any.name}'s, and the sheet gives it to ${name}.`;

  const ofSubject = own.filter((each) => !subject || isNamed(each, subject));
  if (ofSubject.length === 0)
    return oneClass ? 'This row is about another subject.' : `This student is in no class of ${subject}.`;
  const [seat, another] =
    ofSubject.length > 1
      ? ofSubject.filter(
          (each) =>
            fits(each, { section }) && placementKey({ group: each.group }) === placementKey({ group }),
        )
      : ofSubject;
  return seat && !another
    ? seat
    : `This student is in several classes of ${subject}. Give the section and group, or import for one class.`;
}

export type Verdict = Pick<ImportedRow, 'outcome' | 'reason' | 'changes'>;

export const skipped = (reason: string): Verdict => ({ outcome: 'skipped', reason });

/** A row that has been read, and whose student has been found. */
export interface SeatedRow {
  given: GivenFigures;
  row: FigureRow;
  seat: Seated;
}
