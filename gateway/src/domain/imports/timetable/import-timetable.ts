import {
  className,
  day,
  formatDay,
  id,
  IMPORT_OUTCOMES,
  type ImportedSlot,
  optional,
  queryFlag,
  TIMETABLE_FIELDS,
} from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { Class } from '../../../db/entities/class';
import type { Term } from '../../../db/entities/term';
import { findBySql } from '../../../db/find-by-sql';
import { execute, sql } from '../../../db/sql';
import { mapInTurns } from '../../../scheduling/in-turns';
import type { Warn } from '../../../sheets/layout/layout';
import { placeOf } from '../../../sheets/phrases';
import { sheetInput, type Table } from '../../../sheets/table';
import { can } from '../../access/capabilities';
import { currentAmong, findTerm, termsOf } from '../../college/terms';
import { audit } from '../../core/audit';
import { type ActorContext, collegeOf, todayOf } from '../../core/context';
import { counted, DomainError } from '../../core/domain-error';
import { commandInSteps, inTransaction, rehearse, unhurried } from '../../core/use-case';
import { holdTerms } from '../../ledger/lock';
import { type Bells, bellsAt, findBells, type Period, storeBells } from '../../timetable/bells';
import { changesFrom, settledAmong } from '../../timetable/holding-from';
import { endSeries, findSlots, type Slot, storeSlots } from '../../timetable/slot-rows';
import { type Imported, importedFrom, readUploadedTable, summaryOf } from '../uploaded-table';
import { roomIn } from './cells';
import { warnOfDoubts, warnOfLeftOut } from './doubts';
import { entriesIn, type Entry } from './entries';
import { loadMatcher } from './matches';
import { planSlots, type SlotPlan, type Wanted } from './plan-slots';
import { TIMETABLE_LAYOUT, type TimetableField } from './timetable-layout';

export const timetableOptions = z.object({
  termId: optional(id()),
  from: day('The first day'),
  replace: optional(queryFlag('replace')),
});

const MOST_SLOTS = 10_000;

async function lockTerm(context: ActorContext, termId: string | undefined) {
  const term = termId
    ? await findTerm(context, termId, 'termId')
    : currentAmong(await termsOf(context, collegeOf(context)), context.clock.now());
  if (!term) throw new DomainError('CONFLICT', 'There is no open term. Add or import the classes first.');
  const current = sql`select * from class where term_id = ${term.id} and archived_at is null order by id`;
  await execute(context.em, sql`select from (${current} for no key update) taken`);
  await holdTerms(context, [term.id]);
  return { term, classes: await findBySql(context.em, Class, current) };
}

/** A college that has no bells gets the sheet's, if it shows a whole day of periods that do not overlap. */
async function bellsFrom(context: ActorContext, periods: Period[], warn: Warn): Promise<Bells[]> {
  if (
    periods.length < 4 ||
    periods.length > 30 ||
    periods.some(({ starts }, index) => starts < (periods[index - 1]?.ends ?? ''))
  )
    return [];
  let [taught, breaks] = [0, 0];
  const named = periods.map((period) => ({
    ...period,
    name: period.isBreak ? (++breaks > 1 ? `Break ${breaks}` : 'Break') : String(++taught),
  }));
  const bells = { id: randomUUID(), name: 'Regular', periods: named };
  await storeBells(context, bells);
  warn(`The college had no bells, and gets the sheet's ${counted(taught, 'period')}.`);
  return [bells];
}

/** A term's first timetable holds from its first day. After that, no change reaches back. */
async function holdingFrom(
  context: ActorContext,
  term: Term,
  stored: Slot[],
  given: string | undefined,
  warn: Warn,
) {
  const today = todayOf(context);
  const settled = await settledAmong(context, sql`select id from class where term_id = ${term.id}`);
  // Sheets of the day on which it is first entered are all parts of that first timetable.
  const first = stored.map(({ firstDay }) => firstDay).sort()[0] ?? term.firstDay ?? today;
  const from = [given ?? (settled.size === 0 ? first : today), term.firstDay ?? ''].sort()[1] ?? today;
  const dayFor = await changesFrom(context, stored, today);
  return {
    from,
    fromFor: (classId: string, old?: Slot): string => {
      if (from > today || (from < today && !settled.has(classId))) return from;
      if (from < today)
        warn(
          'A change cannot reach days that have passed, so classes that had a timetable already change from today.',
        );
      return old ? dayFor(old) : today;
    },
  };
}

/** One for each of the entry's records. Of classes that are taught together, it says the most that happens to any. */
function rowsOf(
  { records, said, time, fault }: Entry,
  own: { taught: Class; plan: SlotPlan }[] | string,
): ImportedSlot[] {
  const plans = typeof own === 'string' ? [] : own.map(({ plan }) => plan);
  const plan = IMPORT_OUTCOMES.map((outcome) => plans.find((each) => each.outcome === outcome)).find(Boolean);
  const reason = typeof own === 'string' ? (fault ?? own) : (plan?.reason ?? null);
  return records.map(({ line, tab }, index) => ({
    line,
    tab,
    day: time?.day ?? said.day ?? null,
    starts: time?.starts ?? null,
    ends: time?.ends ?? null,
    text: said.subject ?? null,
    className: typeof own === 'string' ? null : own.map(({ taught }) => className(taught)).join('; '),
    room: time?.room ?? null,
    outcome: plan?.outcome ?? 'skipped',
    reason: reason ?? (index > 0 && records[0] ? `One lecture with ${placeOf(records[0])}.` : null),
    changes: index === 0 ? plan?.changes : undefined,
  }));
}

async function apply(
  context: ActorContext,
  table: Table<TimetableField>,
  input: z.output<typeof timetableOptions>,
) {
  const { warn } = table;
  const { term, classes } = await lockTerm(context, input.termId);
  const known = await findBells(context);
  const { entries, periods } = await entriesIn(table, known);
  const { matches, classesFor } = await loadMatcher(context, term.id, classes);
  const found = await mapInTurns(entries, ({ said, fault }) => fault ?? classesFor(said));
  const bells =
    known.length === 0 && found.some(Array.isArray) ? await bellsFrom(context, periods, warn) : known;
  for (const [index, { time, said }] of entries.entries()) {
    const own = found[index];
    const room = Array.isArray(own) ? roomIn(said.subject ?? '', own) : undefined;
    if (time && room) time.room = room;
  }
  const wanted = entries.flatMap((entry, index): Wanted[] => {
    const [{ time }, own = ''] = [entry, found[index]];
    return time && typeof own !== 'string'
      ? own.map((taught) => ({
          entry,
          taught,
          time: { ...time, bellsId: bellsAt(bells, time)?.bellsId ?? null },
        }))
      : [];
  });
  if (wanted.length > MOST_SLOTS)
    throw new DomainError(
      'TOO_LARGE',
      `The timetable has more than ${MOST_SLOTS.toLocaleString('en-IN')} slots. Split it.`,
    );

  const stored = await findSlots(
    context,
    sql`timetable_day is not null and class_id in (select id from class where term_id = ${term.id})`,
  );
  const { from, fromFor } = await holdingFrom(context, term, stored, input.from, warn);
  const { plans, leftOut } = await planSlots(
    wanted,
    stored.filter(({ lastDay, classId }) => !lastDay || lastDay >= fromFor(classId)),
    fromFor,
  );
  const changed = plans.flatMap(({ slots }) => slots);
  await storeSlots(context, changed);
  if (input.replace) for (const slot of leftOut) await endSeries(context, slot, fromFor(slot.classId, slot));
  warnOfLeftOut(leftOut, plans, classes, input.replace === true, warn);
  if (changed.length > 0) {
    warn(
      `The changes hold from ${formatDay(from)}${from < todayOf(context) ? '. Lectures since then that have no session will show as not taken' : ''}.`,
    );
    await warnOfDoubts(context, term, from, changed, warn);
  }

  const planned = new Map<Entry, { taught: Class; plan: SlotPlan }[]>();
  for (const [index, { entry, taught }] of wanted.entries())
    planned.set(entry, [...(planned.get(entry) ?? []), { taught, plan: plans[index] as SlotPlan }]);
  // A merged cell is one row of the answer, though it was read as a record for each period.
  const [byRecord, repeats] = [new Map<object | undefined, ImportedSlot>(), new Set<ImportedSlot>()];
  await mapInTurns(entries, (entry, index) =>
    rowsOf(entry, planned.get(entry) ?? (found[index] as string)).forEach((row, at) => {
      byRecord.set(entry.records[at], row);
      if (at > 0 && row.line === entry.records[0]?.line) repeats.add(row);
    }),
  );
  const rows = table.records.flatMap((record) => byRecord.get(record) ?? []);
  const ended = input.replace ? leftOut.length : 0;
  if (changed.length + ended > 0)
    audit(context, 'timetable.imported', { newValue: `${term.name}: ${summaryOf(rows)}, ${ended} ended` });
  return { rows, repeats, matches, ended };
}

/** Adds and changes slots. It ends none unless it is told to replace, and then only in the classes that the sheet names. */
export const importTimetable = commandInSteps({
  needs: can.manageTimetable,
  heavy: true,
  input: sheetInput.extend(timetableOptions.shape),
  async run(outer, input): Promise<Imported<ImportedSlot>> {
    const table = await readUploadedTable(outer, input, TIMETABLE_LAYOUT);
    const { rows, repeats, ...rest } = await (input.dryRun ? rehearse : inTransaction)(
      outer,
      unhurried((context) => apply(context, table, input)),
    );

    return {
      ...importedFrom(table, rows, TIMETABLE_FIELDS),
      ...rest,
      rows: rows.filter((row) => !repeats.has(row)),
    };
  },
});
