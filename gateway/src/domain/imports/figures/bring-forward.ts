import { formatDate, formatDay, localDay, startOfNextDay, zoneOf } from '@haazir/schema';
import { execute, ROWS_A_STATEMENT, sql } from '../../../db/sql';
import { inParts, mapInTurns } from '../../../scheduling/in-turns';
import { listed, placeOf } from '../../../sheets/phrases';
import { audit } from '../../core/audit';
import type { ActorContext } from '../../core/context';
import { topics } from '../../core/topics';
import { changeFigures } from '../../ledger/gate';
import { lockedMessage } from '../../ledger/lock';
import { broughtDay } from '../../ledger/within-dates';
import { FigureRow } from './figure-rows';
import { Seated, SeatedRow, skipped, Verdict } from './seats';

export const NO_DAY = 'There is no as-of day.';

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

/** Rows for one student and class that say different things, and are not one row typed twice, may each be a part of the whole. */
function partsAmong(rows: SeatedRow[]): SeatedRow[] | undefined {
  const [first] = rows;
  const differs = ({ row, given }: SeatedRow) =>
    first &&
    given.aside() !== first.given.aside() &&
    (row.held !== first.row.held || row.attended !== first.row.attended || row.asOf !== first.row.asOf);
  return rows.length > 1 && rows.some(differs) ? rows : undefined;
}

/** A register kept a month to a page is added up in the student's first row. It gives the others. */
function addUpRegisters(rows: SeatedRow[]): SeatedRow[] {
  const [first, ...others] = rows;
  if (!first || others.length === 0 || rows.some(({ given }) => !given.register)) return [];
  const days = rows.flatMap(({ given }) => [...new Set(given.register?.lectures.map(({ day }) => day))]);
  if (new Set(days).size < days.length) return [];
  for (const { row } of others) {
    first.row.held += row.held;
    first.row.attended += row.attended;
    first.row.asOf = [first.row.asOf, row.asOf].sort().at(-1);
  }
  return others;
}

/** Stores figures that stand in for everything through their day, and says what became of each row. */
export async function bringForward(
  context: ActorContext,
  rows: SeatedRow[],
  why: string | undefined,
): Promise<Verdict[]> {
  const now = context.clock.now();
  const today = localDay(now, zoneOf(context.actor));
  const rowsOf = new Map<string, SeatedRow[]>();
  for (const each of rows)
    if (each.row.asOf && each.row.asOf <= today && !rowsOf.get(each.seat.id)?.push(each))
      rowsOf.set(each.seat.id, [each]);
  const added = new Set((await mapInTurns([...rowsOf.values()], addUpRegisters)).flat());
  const partsOf = new Map(
    await mapInTurns(
      [...rowsOf],
      ([id, own]) => [id, partsAmong(own.filter((each) => !added.has(each)))] as const,
    ),
  );
  const changes: Parameters<typeof store>[1] = [];

  const verdicts = await mapInTurns(rows, (each): Verdict => {
    const { row, seat } = each;
    if (!row.asOf) return skipped(NO_DAY);
    if (row.asOf > today) return skipped(`The as-of day, ${formatDay(row.asOf)}, is yet to come.`);
    const [[first] = [], parts] = [rowsOf.get(seat.id), partsOf.get(seat.id)];
    if (parts)
      return skipped(
        `This student has different figures for ${seat.subjectCode} on ${listed(parts.slice(0, 8).map(({ given }) => placeOf(given)))}. Keep one row, with the total.`,
      );
    if (first && added.has(each))
      return { outcome: 'unchanged', reason: `Added to ${placeOf(first.given)}.` };
    if (first && first !== each) return skipped(`A duplicate of ${placeOf(first.given)}.`);
    // What a move of release 1.0.0 carried includes the old class's sessions, which older figures would lose.
    if (
      seat.movedAt &&
      seat.broughtUntil &&
      seat.broughtUntil >= seat.movedAt &&
      row.asOf < localDay(seat.movedAt, zoneOf(context.actor))
    )
      return skipped(
        `This student was moved on ${formatDate(seat.movedAt, zoneOf(context.actor))}, with later figures than these.`,
      );

    // Figures as of today stop at this moment, so that a lecture later today still counts.
    const until =
      row.held > 0 ? new Date(Math.min(+now, +startOfNextDay(row.asOf, zoneOf(context.actor)))) : null;
    const describe = (attended: number, held: number, day: string | null) =>
      day && `${attended}/${held} as of ${formatDay(day)}`;
    const [was, is] = [
      broughtDay(seat.broughtUntil, context.actor.timeZone),
      broughtDay(until, context.actor.timeZone),
    ];
    if (seat.broughtTotal === row.held && seat.broughtAttended === row.attended && was === is)
      return { outcome: 'unchanged', reason: null };
    if (seat.lockedThrough && !why)
      return skipped(`${lockedMessage(seat.lockedThrough)} Give a reason to override the lock.`);
    changes.push({ seat, row, until });
    if (!was) return { outcome: 'created', reason: null };
    return {
      outcome: 'updated',
      reason: `Replaces ${seat.broughtAttended}/${seat.broughtTotal}.`,
      changes: [
        {
          field: 'figures',
          before: describe(seat.broughtAttended, seat.broughtTotal, was),
          after: describe(row.attended, row.held, is),
        },
      ],
    };
  });
  if (changes.length === 0) return verdicts;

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
  return verdicts;
}
