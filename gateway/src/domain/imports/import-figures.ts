import {
  className,
  day,
  fits,
  formatDate,
  formatDay,
  id,
  type ImportedFigures,
  type ImportedRow,
  type ImportResult,
  indiaDay,
  optional,
  type Placement,
  placementKey,
  reason,
  startOfNextIndiaDay,
} from '@haazir/schema';
import { z } from 'zod';
import { execute, ROWS_A_STATEMENT, sql } from '../../db/sql';
import { inParts, mapInTurns } from '../../scheduling/in-turns';
import { sheetInput } from '../../sheets/table';
import { can } from '../access/capabilities';
import { lockClassForUpdate } from '../access/classes';
import { lockCollegeForUpdate } from '../college/for-update';
import { findTerm } from '../college/terms';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { topics } from '../core/topics';
import { commandInSteps, inTransaction, rehearse, unhurried } from '../core/use-case';
import { changeFigures } from '../ledger/gate';
import { holdTerms, lockedMessage } from '../ledger/lock';
import { broughtDay } from '../ledger/within-dates';
import { FIGURE_LAYOUT, type FigureRow, figureRowsIn } from './figure-rows';
import { summaryOf } from './import-people';
import { readUploadedTable } from './uploaded-table';

export const figureOptions = z.object({
  classId: optional(id()),
  termId: optional(id()),
  asOf: day('The as-of day'),
  reason,
});

interface Seated extends Placement {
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

async function seatsByRoll(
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

/** The one enrolment that a row is about, or why there is none. */
function seatFor(row: FigureRow, own: Seated[] = [], oneClass: boolean): Seated | string {
  if (own.length === 0)
    return `Nobody with the roll number ${row.rollNumber} is in ${oneClass ? 'this' : 'a'} class.`;
  if (!row.subjectCode && !oneClass) return 'There is no subject code.';
  const ofSubject = own.filter(
    ({ subjectCode }) => !row.subjectCode || subjectCode.toLowerCase() === row.subjectCode.toLowerCase(),
  );
  const [seat, another] =
    ofSubject.length > 1
      ? ofSubject.filter(
          (each) =>
            fits(each, { section: row.section }) &&
            placementKey({ group: each.group }) === placementKey({ group: row.group }),
        )
      : ofSubject;
  if (ofSubject.length === 0)
    return oneClass
      ? 'This row is about another subject.'
      : `This student is in no class of ${row.subjectCode}.`;
  return seat && !another
    ? seat
    : `This student is in several classes of ${row.subjectCode}. Give the section and group, or import for one class.`;
}

async function store(
  context: ActorContext,
  changes: { seat: Seated; row: FigureRow; until: Date | null }[],
  why?: string,
): Promise<void> {
  const records = changes.map(({ seat, row, until }) => ({
    id: seat.id,
    until,
    total: row.held,
    attended: row.attended,
  }));
  await execute(
    context.em,
    sql`update enrollment e set brought_until = until, brought_total = total, brought_attended = attended
      from json_to_recordset(${JSON.stringify(records)}) as given (id uuid, until timestamptz, total int, attended int) where e.id = given.id`,
  );
  await execute(
    context.em,
    sql`update enrollment set brought_until = null, brought_total = 0, brought_attended = 0 where moved_to_id = any(${records.map((record) => record.id)})`,
  );
  for (const { seat, row } of changes)
    audit(context, 'figures.brought_forward', {
      person: { id: seat.studentId, name: seat.name },
      newValue: `${seat.subjectCode}: ${row.attended}/${row.held} as of ${row.asOf}, in place of ${seat.broughtAttended}/${seat.broughtTotal}`,
      reason: why,
    });
}

async function apply(
  context: ActorContext,
  given: Awaited<ReturnType<typeof figureRowsIn>>,
  { classId, termId, reason: why }: z.output<typeof figureOptions>,
): Promise<ImportedFigures[]> {
  const now = context.clock.now();
  if (classId) await lockClassForUpdate(context, classId);
  await lockCollegeForUpdate(context);
  if (termId) await holdTerms(context, [(await findTerm(context, termId, 'termId')).id]);
  const byRoll = await seatsByRoll(context, classId, termId);
  const firstLines = new Map<string, number>();
  const changes: Parameters<typeof store>[1] = [];

  function judge(line: number, row: FigureRow, seat: Seated): Pick<ImportedRow, 'outcome' | 'reason'> {
    const skipped = (cause: string) => ({ outcome: 'skipped' as const, reason: cause });
    if (!row.asOf) return skipped('There is no as-of day.');
    if (row.asOf > indiaDay(now)) return skipped(`The as-of day, ${formatDay(row.asOf)}, is yet to come.`);
    if (firstLines.has(seat.id)) return skipped(`A duplicate of line ${firstLines.get(seat.id)}.`);
    firstLines.set(seat.id, line);
    // What a move of release 1.0.0 carried includes the old class's sessions, which older figures would lose.
    if (
      seat.movedAt &&
      seat.broughtUntil &&
      seat.broughtUntil >= seat.movedAt &&
      row.asOf < indiaDay(seat.movedAt)
    )
      return skipped(`This student was moved on ${formatDate(seat.movedAt)}, with later figures than these.`);

    // Figures as of today stop at this moment, so that a lecture later today still counts.
    const until = row.held > 0 ? new Date(Math.min(+now, +startOfNextIndiaDay(row.asOf))) : null;
    const isSame =
      seat.broughtTotal === row.held &&
      seat.broughtAttended === row.attended &&
      broughtDay(seat.broughtUntil) === broughtDay(until);
    if (isSame) return { outcome: 'unchanged', reason: null };
    if (seat.lockedThrough && !why)
      return skipped(`${lockedMessage(seat.lockedThrough)} Give a reason to override the lock.`);
    changes.push({ seat, row, until });
    return seat.broughtUntil
      ? { outcome: 'updated', reason: `Replaces ${seat.broughtAttended}/${seat.broughtTotal}.` }
      : { outcome: 'created', reason: null };
  }

  const rows = await mapInTurns(given, ({ line, roll = null, row, fault = '' }): ImportedFigures => {
    const about = {
      line,
      rollNumber: roll,
      held: row?.held ?? null,
      attended: row?.attended ?? null,
      asOf: row?.asOf ?? null,
    };
    const seat = row ? seatFor(row, byRoll.get(row.rollNumber.toLowerCase()), classId !== undefined) : fault;
    if (!row || typeof seat === 'string')
      return Object.assign(about, {
        name: null,
        className: null,
        outcome: 'skipped' as const,
        reason: seat as string,
      });
    return Object.assign(about, { name: seat.name, className: className(seat) }, judge(line, row, seat));
  });

  if (changes.length === 0) return rows;
  await changeFigures(
    context,
    {
      what: 'Figures brought forward',
      reaches: [...new Set(changes.map(({ seat }) => seat.termId))].map((termId) => ({
        termId,
        from: new Date(0),
      })),
      action: null,
      reason: why,
      topics: [...new Set(changes.map(({ seat }) => seat.classId))].map(topics.class),
    },
    async () => {
      for (const part of inParts(changes, ROWS_A_STATEMENT)) await store(context, part, why);
    },
  );
  audit(context, 'figures.imported', { newValue: summaryOf(rows) });
  return rows;
}

/** Figures from before Haazir, which stand in for everything through their day. A row with 0 held clears them. */
export const importFigures = commandInSteps({
  needs: can.placeStudents,
  heavy: true,
  input: sheetInput.extend(figureOptions.shape),
  async run(outer, input): Promise<ImportResult<ImportedFigures>> {
    const table = await readUploadedTable(outer, input, FIGURE_LAYOUT);
    const given = await figureRowsIn(table, input.asOf);
    const rows = await (input.dryRun ? rehearse : inTransaction)(
      outer,
      unhurried((context) => apply(context, given, input)),
    );
    return { rows, headings: table.headings, columns: table.columns };
  },
});
