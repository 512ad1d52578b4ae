import {
  day,
  type MarkStatus,
  optional,
  placementInput,
  problemsOf,
  rollNumber,
  subjectName,
  wholeNumber,
} from '@haazir/schema';
import type { z } from 'zod';
import { mapInTurns } from '../../../scheduling/in-turns';
import { daysReader } from '../../../sheets/days';
import type { SheetRecord } from '../../../sheets/layout/records';
import { listed, placeOf } from '../../../sheets/phrases';
import type { Table } from '../../../sheets/table';
import { rollOf } from '../common-columns';
import { type FigureDetail, type FigureField, FRACTION } from './figure-layout';
import type { DayColumn } from './register-columns';
import { readRegister, type Register } from './register-marks';

const rowRule = placementInput
  .extend({
    rollNumber,
    /** A code, or a name. */
    subject: optional(subjectName),
    held: wholeNumber('Held', 0, 9999),
    attended: wholeNumber('Attended', 0, 9999),
    asOf: day('The as-of day'),
  })
  .refine(({ held, attended }) => !(attended > held), 'Attended is more than held');

export type FigureRow = z.output<typeof rowRule>;

export interface GivenFigures {
  line: number;
  tab?: string;
  roll?: string;
  name?: string;
  row?: FigureRow;
  fault?: string;
  /** Of a register: its lectures, and this student's mark at each. */
  register?: { lectures: DayColumn[]; marks: MarkStatus[] };
  /** What else the row says, such as a month, by which it differs from one that only repeats it. */
  aside: () => string;
}

type FigureRecord = SheetRecord<FigureField, FigureDetail>;

/** "20.00", and "20,0" as some spreadsheets save it. */
const countOf = (cell: string | undefined) => cell?.normalize('NFKC').replace(/^'|[.,]0+$/g, '');

function countsIn({ values, view: { columns } }: FigureRecord) {
  const [, attended, held] = (columns.held === columns.attended && FRACTION.exec(values.held ?? '')) || [];
  return { held: held ?? countOf(values.held), attended: attended ?? countOf(values.attended) };
}

function countsOf(marks: MarkStatus[]) {
  return {
    held: marks.filter((mark) => mark !== 'excused').length,
    attended: marks.filter((mark) => mark === 'present' || mark === 'late').length,
  };
}

function disagrees({ held, attended }: FigureRow, cell: string | undefined): boolean {
  const shown = parseFloat(cell?.replace(',', '.') ?? '');
  return (
    held > 0 && [shown, 100 * shown].every((percentage) => Math.abs(percentage - (100 * attended) / held) > 1)
  );
}

function asideOf({ tab, cells, values, view }: FigureRecord): string {
  const read = new Set([...Object.values(view.columns), ...(view.also ?? []).map(({ index }) => index)]);
  return [
    tab,
    values.asOf,
    ...cells.filter((cell, index) => !read.has(index) && /\p{L}/u.test(cell ?? '')),
  ].join();
}

/** What each row says, or else what is wrong with it. `asOf` is for rows that give no day. A register's is its last. */
export async function figureRowsIn(
  { records, warn }: Table<FigureField, FigureDetail>,
  asOf: string | undefined,
  today: string,
): Promise<GivenFigures[]> {
  const dayIn = daysReader(
    records.flatMap(({ values }) => values.asOf ?? []),
    today,
    warn,
  );
  const rowsOf = new Map<DayColumn[], FigureRecord['cells'][]>();
  for (const { view, cells } of records)
    if (view.detail?.days && !rowsOf.get(view.detail.days)?.push(cells))
      rowsOf.set(view.detail.days, [cells]);
  const registers = new Map<DayColumn[] | undefined, Register>();
  for (const [days, rows] of rowsOf) registers.set(days, await readRegister(days, rows, warn));
  const doubted: FigureRecord[] = [];

  const given = await mapInTurns(records, (record): GivenFigures => {
    const { line, tab, values, cells, view, fault } = record;
    const [roll, kept] = [rollOf(values.rollNumber), registers.get(view.detail?.days)];
    const about = { line, tab, roll, name: values.name, aside: () => asideOf(record) };
    const marks = kept?.marksIn(cells);
    if (fault ?? typeof marks === 'string') return Object.assign(about, { fault: fault ?? String(marks) });

    const register = kept && typeof marks === 'object' ? { lectures: kept.lectures, marks } : undefined;
    const { data: row, error } = rowRule.safeParse({
      rollNumber: roll,
      subject: values.subjectCode,
      section: values.section,
      group: values.group,
      ...(register ? countsOf(register.marks) : countsIn(record)),
      asOf: kept ? kept.lastDay : values.asOf ? dayIn(values.asOf) : asOf,
    });
    if (row && disagrees(row, cells[view.detail?.percent ?? -1])) doubted.push(record);
    return Object.assign(about, { row, register, fault: error && `${problemsOf(error)[0]?.message}.` });
  });
  if (doubted.length > 0)
    warn(
      `The sheet's percentage does not follow from its counts on ${listed(doubted.map(placeOf))}. The counts were read.`,
    );
  return given;
}
