import {
  classFilterInput,
  className,
  fits,
  type ImportedClass,
  type ImportResult,
  placementLabel,
} from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { mapInTurns } from '../../scheduling/in-turns';
import { sheetInput } from '../../sheets/table';
import { can } from '../access/capabilities';
import { lockCollegeForUpdate } from '../college/for-update';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { counted } from '../core/domain-error';
import { commandInSteps, inTransaction, rehearse, unhurried } from '../core/use-case';
import { enrollAll, type Seat, unfilled } from '../enrollments/add';
import { makeMoves, planSectionMoves, withoutLockedMoves } from '../enrollments/change-section';
import type { Move } from '../ledger/moves';
import { type Catalogue, loadCatalogue } from './catalogue';
import { CLASS_LAYOUT, type ClassRow, classRowsIn } from './class-rows';
import { summaryOf } from './import-people';
import { readUploadedTable } from './uploaded-table';

export const classOptions = classFilterInput.pick({ termId: true });

/** What a row comes to: a class and the students for it, or the reason why not. */
type Reading = { taught: Class; studentIds: string[]; isNew?: true; note?: string } | string;

function newClass(catalogue: Catalogue, row: ClassRow): Class | string {
  if (!row.professorEmail) return "There is no professor's e-mail address.";
  const professor = catalogue.professor(row.professorEmail);
  if (!professor)
    return `${row.professorEmail} is not a professor of your college. Import or add them first.`;
  return catalogue.addClass(row, professor) ?? `${row.subjectCode} is a new subject, so it needs a name.`;
}

function exactClass(catalogue: Catalogue, row: ClassRow): Class | undefined {
  return catalogue.classesLabelled(row).find((taught) => taught.professor.email === row.professorEmail);
}

/** A class that the professor already has, with a shorter label, may well be the one that the row means. */
function doubtAbout(catalogue: Catalogue, made: Class, claimed: Set<Class | undefined>): string | undefined {
  const twin = catalogue
    .classesOf(made.subjectCode)
    .find(
      (other) =>
        !claimed.has(other) &&
        other.term === made.term &&
        other.professor === made.professor &&
        !other.group === !made.group &&
        fits(made, other),
    );
  return (
    twin &&
    `${made.professor.name} already teaches ${className(twin)}. If that is this class, give it this label first.`
  );
}

/** `claimed` holds the classes that some row names exactly. Any other with this row's label has been handed over. */
function readClassRow(catalogue: Catalogue, row: ClassRow, claimed: Set<Class | undefined>): Reading {
  const idsFor = (taught: Class) => catalogue.studentsAt(row, taught).map(({ id }) => id);
  const exact = exactClass(catalogue, row);
  if (exact) return { taught: exact, studentIds: idsFor(exact) };
  const moved = catalogue.classesLabelled(row).find((taught) => !claimed.has(taught));
  const taught = moved ?? newClass(catalogue, row);
  if (typeof taught === 'string') return taught;
  claimed.add(taught);
  const studentIds = idsFor(taught);
  if (moved)
    return {
      taught,
      studentIds,
      note: `${moved.professor.name} teaches it, and an import never changes that.`,
    };
  return {
    taught,
    studentIds,
    isNew: true,
    note: [
      !taught.professor.confirmed && `${taught.professor.name} is not confirmed.`,
      doubtAbout(catalogue, taught, claimed),
    ]
      .filter(Boolean)
      .join(' '),
  };
}

function readElectiveRow(catalogue: Catalogue, row: ClassRow, roll: string): Reading {
  const student = catalogue.student(roll);
  if (!student) return `No confirmed student has the roll number ${roll}.`;
  // The row's other cells, and then the student's own section, only choose between classes of one subject.
  const narrowings = [
    (taught: Class) => taught.professor.email === row.professorEmail,
    (taught: Class) => fits(taught, row),
    (taught: Class) => fits(student, taught),
  ];
  const [taught, another] = narrowings.reduce(
    (left, keeps) => (left.some(keeps) ? left.filter(keeps) : left),
    catalogue.classesOf(row.subjectCode),
  );
  if (!taught)
    return `There is no class of ${row.subjectCode}. Add a row for it, with its professor and no roll number.`;
  return another
    ? `${row.subjectCode} has several classes. Give the section, or the professor's e-mail address.`
    : { taught, studentIds: [student.id] };
}

type Given = Awaited<ReturnType<typeof classRowsIn>>;

/** Classes first, so that an elective's rows may come before the row that makes its class. */
async function readAll(catalogue: Catalogue, given: Given): Promise<Reading[]> {
  const claimed = new Set(
    await mapInTurns(given, ({ row }) => (row && !row.rollNumber ? exactClass(catalogue, row) : undefined)),
  );
  const classes = await mapInTurns(given, ({ row }) =>
    row && !row.rollNumber ? readClassRow(catalogue, row, claimed) : undefined,
  );
  const firstLines = new Map<string, number>();
  return mapInTurns(given, ({ line, row, fault = '' }, index) => {
    const reading =
      classes[index] ?? (row?.rollNumber ? readElectiveRow(catalogue, row, row.rollNumber) : fault);
    if (typeof reading === 'string') return reading;
    const key = `${reading.taught.id} ${row?.rollNumber?.toLowerCase()}`;
    if (firstLines.has(key)) return `A duplicate of line ${firstLines.get(key)}.`;
    firstLines.set(key, line);
    return reading;
  });
}

/** Someone who is still in another section's class of the subject is moved, and not enrolled in both. */
async function moveInstead(context: ActorContext, catalogue: Catalogue, seats: Seat[]): Promise<Set<string>> {
  const wanted = new Set(seats.map(({ classId, studentId }) => `${classId} ${studentId}`));
  const ids = new Set(seats.map(({ studentId }) => studentId));
  const planned: Move[] = [];
  for (const [term, cohorts] of catalogue.cohortsIn) {
    const placed = cohorts
      .flat()
      .filter(({ id }) => ids.has(id))
      .map((student) => ({ student, from: student, to: student }));
    const { moves } = await planSectionMoves(context, placed, (each) => each === term);
    planned.push(...moves.filter(({ to, student }) => wanted.has(`${to.id} ${student.id}`)));
  }
  const { moves } = await withoutLockedMoves(context, { moves: planned, unmoved: [] });
  await makeMoves(context, moves, context.clock.now());
  return new Set(moves.map(({ to, student }) => `${to.id} ${student.id}`));
}

async function apply(context: ActorContext, typed: Given, termId?: string): Promise<ImportedClass[]> {
  await lockCollegeForUpdate(context);
  const catalogue = await loadCatalogue(context, termId);
  const given = await mapInTurns(
    typed,
    ({ line, said, row, fault }) => ({ line, said, fault, row: row && catalogue.spellLabel(row) }),
    context.hasGone,
  );
  const readings = await readAll(catalogue, given);
  await catalogue.storeDepartments();
  const seats = readings.flatMap((reading, index) =>
    typeof reading === 'string'
      ? []
      : reading.studentIds.map((studentId): Seat & { index: number } => ({
          classId: reading.taught.id,
          studentId,
          index,
        })),
  );
  const fresh = await unfilled(context, seats);
  const moved = await moveInstead(
    context,
    catalogue,
    fresh.filter(({ index }) => !given[index]?.row?.rollNumber),
  );
  await enrollAll(context, fresh);
  const [enrolled, movedIn] = [new Map<number, number>(), new Map<number, number>()];
  for (const { index, classId, studentId } of fresh)
    for (const counts of moved.has(`${classId} ${studentId}`) ? [enrolled, movedIn] : [enrolled])
      counts.set(index, (counts.get(index) ?? 0) + 1);

  const rows = await mapInTurns(given, ({ line, said, row }, index): ImportedClass => {
    const reading = readings[index] ?? '';
    const [subjectCode, rollNumber] = [said.subjectCode ?? null, row?.rollNumber ?? null];
    if (typeof reading === 'string')
      return {
        line,
        subjectCode,
        rollNumber,
        subjectName: said.subjectName ?? null,
        label: null,
        outcome: 'skipped',
        reason: reading,
      };
    const { taught, isNew, note } = reading;
    const count = enrolled.get(index) ?? 0;
    const outcome = isNew || (count > 0 && rollNumber) ? 'created' : count > 0 ? 'updated' : 'unchanged';
    const reason =
      [
        outcome !== 'unchanged' && `Enrols ${counted(count, 'student')}.`,
        movedIn.has(index) && `Of those, moves ${movedIn.get(index)} from another section's class.`,
        note,
      ]
        .filter(Boolean)
        .join(' ') || null;
    return {
      line,
      subjectCode,
      rollNumber,
      subjectName: taught.subjectName,
      label: placementLabel(taught) || null,
      outcome,
      reason,
    };
  });
  if (rows.some(({ outcome }) => outcome === 'created' || outcome === 'updated'))
    audit(context, 'classes.imported', { newValue: summaryOf(rows) });
  return rows;
}

/** Makes missing subjects and classes, and enrols who matches. A preview is the same work, rolled back. */
export const importClasses = commandInSteps({
  needs: can.allotClasses,
  heavy: true,
  input: sheetInput.extend(classOptions.shape),
  async run(outer, input): Promise<ImportResult<ImportedClass>> {
    const table = await readUploadedTable(outer, input, CLASS_LAYOUT);
    const given = await classRowsIn(table);
    const rows = await (input.dryRun ? rehearse : inTransaction)(
      outer,
      unhurried((context) => apply(context, given, input.termId)),
    );
    return { rows, headings: table.headings, columns: table.columns };
  },
});
