import { CLASS_FIELDS, classFilterInput, type ImportedClass, placementLabel } from '@haazir/schema';
import type { Class } from '../../../db/entities/class';
import { User } from '../../../db/entities/user';
import { filterInTurns, mapInTurns } from '../../../scheduling/in-turns';
import { Warn } from '../../../sheets/layout/layout';
import { listed } from '../../../sheets/phrases';
import { sheetInput } from '../../../sheets/table';
import { can } from '../../access/capabilities';
import { addIfNotTeaching } from '../../classes/teachers';
import { lockCollegeForUpdate } from '../../college/for-update';
import { audit } from '../../core/audit';
import type { ActorContext } from '../../core/context';
import { counted } from '../../core/domain-error';
import { commandInSteps, inTransaction, rehearse, unhurried } from '../../core/use-case';
import { enrollAll, type Seat, unfilled } from '../../enrollments/add';
import { makeMoves, planSectionMoves, withoutLockedMoves } from '../../enrollments/change-section';
import type { Move } from '../../ledger/moves';
import { Imported, importedFrom, readUploadedTable, refuseIfAllSkipped, summaryOf } from '../uploaded-table';
import { type Catalogue, loadCatalogue } from './catalogue';
import { CLASS_LAYOUT } from './class-layout';
import { classRowsIn, GivenClass } from './class-rows';
import { NO_PROFESSOR, planClasses } from './plan-classes';
import { holds } from '../../access/classes';
import { AttendanceSession } from '../../../db/entities/attendance-session';

export const classOptions = classFilterInput.pick({ termId: true });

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

/** Gives those who were not co-teachers already. They get the class's lab classes too. */
async function addCoTeachers(context: ActorContext, taught: Class, professors: User[]): Promise<User[]> {
  const added: User[] = [];
  // A co-teacher can change the class's record, so the office may add one only to a class that has none yet.
  if (
    professors.length > 0 &&
    !holds(context.actor, can.handOverClass) &&
    (await context.em.count(AttendanceSession, { class: taught.id }))
  )
    return added;
  for (const professor of professors)
    if (await addIfNotTeaching(context, taught, professor)) added.push(professor);
  return added;
}

async function apply(
  context: ActorContext,
  typed: GivenClass[],
  warn: Warn,
  termId?: string,
): Promise<ImportedClass[]> {
  await lockCollegeForUpdate(context);
  const catalogue = await loadCatalogue(context, termId);
  const given = await mapInTurns(
    typed,
    ({ line, tab, said, row, fault }) => ({ line, tab, said, fault, row: row && catalogue.spellLabel(row) }),
    context.hasGone,
  );
  const readings = await planClasses(catalogue, given, warn);
  await catalogue.storeDepartments();
  const seats = await mapInTurns(readings, (reading, index) =>
    typeof reading === 'string'
      ? []
      : reading.studentIds.map((studentId) => ({ classId: reading.taught.id, studentId, index })),
  );
  // Two teachers' rows give the same seats, and only the first of them enrols.
  const taken = new Set<string>();
  const fresh = await filterInTurns(
    await unfilled(context, seats.flat()),
    ({ classId, studentId }) => taken.size < taken.add(`${classId} ${studentId}`).size,
  );
  const moved = await moveInstead(
    context,
    catalogue,
    fresh.filter(({ index }) => !given[index]?.row?.rollNumber),
  );
  await enrollAll(context, fresh);
  const joined = new Map<number, User[]>();
  for (const [index, reading] of readings.entries())
    if (typeof reading !== 'string' && reading.coTeachers.length > 0)
      joined.set(index, await addCoTeachers(context, reading.taught, reading.coTeachers));
  const [enrolled, movedIn] = [new Map<number, number>(), new Map<number, number>()];
  for (const { index, classId, studentId } of fresh)
    for (const counts of moved.has(`${classId} ${studentId}`) ? [enrolled, movedIn] : [enrolled])
      counts.set(index, (counts.get(index) ?? 0) + 1);

  const rows = await mapInTurns(given, ({ line, tab, said, row }, index): ImportedClass => {
    const reading = readings[index] ?? '';
    const [subjectCode, rollNumber] = [said.subjectCode ?? null, row?.rollNumber ?? null];
    if (typeof reading === 'string')
      return {
        line,
        tab,
        subjectCode,
        rollNumber,
        subjectName: said.subjectName ?? null,
        label: null,
        professor: said.professorEmail ?? null,
        outcome: 'skipped',
        reason: reading,
      };
    const { taught, isNew, note } = reading;
    const count = enrolled.get(index) ?? 0;
    const coTeachers = joined.get(index)?.map(({ name }) => name) ?? [];
    const outcome =
      isNew || (count > 0 && rollNumber)
        ? 'created'
        : count + coTeachers.length > 0
          ? 'updated'
          : 'unchanged';
    const reason =
      [
        (isNew ?? count > 0) && `Enrols ${counted(count, 'student')}.`,
        coTeachers.length > 0 &&
          `Adds ${listed(coTeachers)} as ${coTeachers.length > 1 ? 'co-teachers' : 'a co-teacher'}.`,
        movedIn.has(index) && `Of those, moves ${movedIn.get(index)} from another section's class.`,
        note,
      ]
        .filter(Boolean)
        .join(' ') || null;
    return {
      line,
      tab,
      subjectCode,
      rollNumber,
      subjectName: taught.subjectName,
      label: placementLabel(taught) || null,
      professor: taught.professor.name,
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
  async run(outer, input): Promise<Imported<ImportedClass>> {
    const table = await readUploadedTable(outer, input, CLASS_LAYOUT);
    const given = await classRowsIn(table);
    const rows = await (input.dryRun ? rehearse : inTransaction)(
      outer,
      unhurried((context) => apply(context, given, table.warn, input.termId)),
    );
    if (!('professorEmail' in table.reading.columns))
      refuseIfAllSkipped(
        table,
        rows,
        NO_PROFESSOR,
        'No column of professors was found. Head it Professor Email or Faculty Name, or choose it.',
      );
    return importedFrom(table, rows, CLASS_FIELDS);
  },
});
