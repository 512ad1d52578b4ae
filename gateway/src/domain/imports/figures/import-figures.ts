import { className, day, FIGURE_FIELDS, id, type ImportedFigures, optional, reason } from '@haazir/schema';
import { z } from 'zod';
import { execute, sql } from '../../../db/sql';
import { mapInTurns } from '../../../scheduling/in-turns';
import type { Warn } from '../../../sheets/layout/layout';
import { listed, placeOf, quoted } from '../../../sheets/phrases';
import { sheetInput, type Table } from '../../../sheets/table';
import { can } from '../../access/capabilities';
import { lockClassForUpdate } from '../../access/classes';
import { lockCollegeForUpdate } from '../../college/for-update';
import { findTerm } from '../../college/terms';
import { audit } from '../../core/audit';
import { type ActorContext, collegeOf, todayOf } from '../../core/context';
import { commandInSteps, inTransaction, rehearse, unhurried } from '../../core/use-case';
import { holdTerms } from '../../ledger/lock';
import { isSameName } from '../names';
import { Imported, importedFrom, readUploadedTable, refuseIfAllSkipped, summaryOf } from '../uploaded-table';
import { bringForward, NO_DAY } from './bring-forward';
import type { FigureDetail, FigureField } from './figure-fields';
import { figureLayout } from './figure-layout';
import { figureRowsIn } from './figure-rows';
import { recordRegisters } from './register-sessions';
import { NO_SUBJECT, SeatedRow, seatFor, seatsByRoll, skipped } from './seats';
import { isNamed, type Named } from './subject-names';

export const figureOptions = z.object({
  classId: optional(id()),
  termId: optional(id()),
  asOf: day('The as-of day'),
  as: optional(z.enum(['figures', 'sessions'], 'as must be figures or sessions')),
  reason,
});

type FigureTable = Table<FigureField, FigureDetail>;

/** With subjects across the top, an empty pair of cells is a subject that the student does not take, and one class needs just its own. */
function leaveOutOtherSubjects(table: FigureTable, taught: Named | undefined): void {
  const { records, warn } = table;
  const headed = new Set(
    records.flatMap(({ view }) => (view.detail?.days ? [] : (view.given?.subjectCode ?? []))),
  );
  if (headed.size < 2) return;
  const others =
    taught && [...headed].some((subject) => isNamed(taught, subject))
      ? [...headed].filter((subject) => !isNamed(taught, subject))
      : [];
  const kept = records.filter(
    ({ view, values, fault }) =>
      !others.includes(view.given?.subjectCode ?? '') &&
      (taught ?? fault ?? values.attended ?? (view.given?.held ? undefined : values.held)),
  );
  if (others.length > 0)
    warn(`The figures for ${listed(others.map(quoted))} were not read, since this import is for one class.`);
  else if (kept.length < records.length)
    warn("Where both of a subject's cells are empty, the student was taken not to be in it.");
  if (kept.length > 0) table.records = kept;
}

/** Names that are only like the roll number's owner's, and rows that contradict an earlier one. */
async function warnOfDoubts(seated: SeatedRow[], warn: Warn): Promise<void> {
  const [unlike, contrary, firsts] = [new Set<string>(), new Set<string>(), new Map<string, string>()];
  await mapInTurns(seated, ({ given, row, seat }) => {
    if (given.name && given.name !== seat.name && !isSameName(given.name, seat.name))
      unlike.add(`${quoted(given.name)} on ${placeOf(given)} as ${seat.name}`);
    const [key, said] = [
      `${seat.id} ${row.asOf}`,
      given.register?.marks.join() ?? `${row.attended}/${row.held}`,
    ];
    if (!firsts.has(key)) firsts.set(key, said);
    else if (firsts.get(key) !== said) contrary.add(placeOf(given));
  });
  if (unlike.size > 0)
    warn(
      `Going by the roll number, the import takes ${listed([...unlike])}. Check that these are the same people.`,
    );
  if (contrary.size > 0)
    warn(
      `An earlier row for the same student and class is contradicted on ${listed([...contrary])}. Keep the one that is right.`,
    );
}

async function apply(
  context: ActorContext,
  table: FigureTable,
  { classId, termId, asOf, as, reason: why }: z.output<typeof figureOptions>,
): Promise<ImportedFigures[]> {
  const taught = classId ? await lockClassForUpdate(context, classId) : undefined;
  // Sessions are added to a class one change at a time.
  if (as === 'sessions' && !taught)
    await execute(
      context.em,
      sql`select from class where college_id = ${collegeOf(context)} and archived_at is null order by id for no key update`,
    );
  await lockCollegeForUpdate(context);
  if (termId) await holdTerms(context, [(await findTerm(context, termId, 'termId')).id]);
  leaveOutOtherSubjects(table, taught);
  const byRoll = await seatsByRoll(context, classId, termId);
  const all = await figureRowsIn(table, asOf, todayOf(context), (said) => {
    const seat = seatFor(said, undefined, byRoll, taught !== undefined);
    return typeof seat === 'string' ? undefined : seat.classId;
  });
  const seats = await mapInTurns(all, ({ row, name, fault = '' }) =>
    row ? seatFor(row, name, byRoll, taught !== undefined) : fault,
  );
  const seated = all.flatMap((given, index): SeatedRow | [] => {
    const seat = seats[index];
    return given.row && typeof seat === 'object' ? { given, row: given.row, seat } : [];
  });
  await warnOfDoubts(seated, table.warn);
  const verdicts = (
    as === 'sessions'
      ? await recordRegisters(context, seated, why, table.warn)
      : await bringForward(context, seated, why)
  ).values();

  const rows = await mapInTurns(
    all,
    ({ line, tab, roll = null, name = null, subject, row }, index): ImportedFigures => {
      const seat = seats[index] ?? '';
      const about = {
        line,
        tab,
        rollNumber: roll,
        held: row?.held ?? null,
        attended: row?.attended ?? null,
        asOf: row?.asOf ?? null,
      };
      return typeof seat === 'string'
        ? Object.assign(about, { name, className: null, subject }, skipped(seat))
        : Object.assign(
            about,
            { name: seat.name, className: className(seat) },
            verdicts.next().value ?? skipped(''),
          );
    },
  );
  if (rows.some(({ outcome }) => outcome === 'created' || outcome === 'updated'))
    audit(context, 'figures.imported', { newValue: summaryOf(rows) });
  return rows;
}

/**
 * Figures from before Haazir, which stand in for everything through their day. A row with 0 held clears them. A register of
 * students by dates is added up into such figures or, if asked, becomes sessions and marks.
 */
export const importFigures = commandInSteps({
  needs: can.placeStudents,
  heavy: true,
  input: sheetInput.extend(figureOptions.shape),
  async run(outer, input): Promise<Imported<ImportedFigures>> {
    const table = await readUploadedTable(
      outer,
      input,
      figureLayout({
        today: todayOf(outer),
        asOf: input.asOf,
        wantsRegister: input.as === 'sessions',
      }),
    );
    const rows = await (input.dryRun ? rehearse : inTransaction)(
      outer,
      unhurried((context) => apply(context, table, input)),
    );
    const { columns } = table.reading;
    if (!('subjectCode' in columns))
      refuseIfAllSkipped(
        table,
        rows,
        NO_SUBJECT,
        "No column of subject codes was found. Add one, or import the sheet from its own class's register.",
      );
    if (!('asOf' in columns))
      refuseIfAllSkipped(
        table,
        rows,
        NO_DAY,
        'The sheet has no As Of column. Give the day through which its figures run.',
      );
    return {
      ...importedFrom(table, rows, FIGURE_FIELDS),
      isRegister: table.records.some(({ view }) => view.detail?.days ?? view.detail?.hasDays),
    };
  },
});
