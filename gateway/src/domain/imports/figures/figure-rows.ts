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
import type { Warn } from '../../../sheets/layout/layout';
import type { SheetRecord } from '../../../sheets/layout/records';
import { listed, placeOf, quoted } from '../../../sheets/phrases';
import type { Table } from '../../../sheets/table';
import { rollOf } from '../common-columns';
import { FRACTION } from './count-views';
import type { FigureDetail, FigureField } from './figure-fields';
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
  subject?: string;
  row?: FigureRow;
  fault?: string;
  /** Of a register: its lectures, and this student's mark at each. */
  register?: { lectures: DayColumn[]; marks: MarkStatus[] };
  /** What else the row says, such as a month, by which it differs from one that only repeats it. */
  aside: () => string;
}

type FigureRecord = SheetRecord<FigureField, FigureDetail>;

/** "20.00", "20,0" and "1,200", as spreadsheets save them. */
const countOf = (cell: string | undefined) =>
  cell
    ?.normalize('NFKC')
    .replace(/^'|[.,]0{1,2}$/g, '')
    .replace(/^(\d)[, ](\d{3})$/, '$1$2')
    .replace(/\.0+$/, '');

/** The two counts, or what is wrong with their cells. */
function countsIn({ values, cells, view: { columns, detail } }: FigureRecord) {
  if (columns.held !== undefined && columns.held === columns.attended) {
    const [, attended, held] = FRACTION.exec(values.held ?? '') ?? [];
    return held
      ? { held, attended }
      : `${quoted(values.held ?? '')} is not attended out of held, such as 15/20.`;
  }
  const [held, attended] = [countOf(values.held), countOf(values.attended)];
  if (detail?.absent === undefined) return { held, attended };
  const absent = countOf(cells[detail.absent]) ?? '';
  if (!/^\d+$/.test(absent)) return 'Absent must be a whole number.';
  return columns.held === undefined
    ? { held: Number(attended) + Number(absent), attended }
    : { held, attended: Number(held) - Number(absent) };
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

export type SeatSaid = Pick<FigureRow, 'rollNumber' | 'subject' | 'section' | 'group'>;

function seatSaidBy({ values: { rollNumber: roll, subjectCode, section, group } }: FigureRecord): SeatSaid {
  return { rollNumber: rollOf(roll) ?? '', subject: subjectCode, section, group };
}

/** Gives the way to find a row's register. Classes that share a sheet need not meet on the same days. */
async function readRegisters(
  records: FigureRecord[],
  classOf: (said: SeatSaid) => string | undefined,
  warn: Warn,
) {
  const sheets = new Map<DayColumn[], Map<string | undefined, FigureRecord[]>>();
  await mapInTurns(records, (record) => {
    const days = record.view.detail?.days;
    if (!days) return;
    const [classes, classId] = [
      sheets.get(days) ?? new Map<string | undefined, FigureRecord[]>(),
      classOf(seatSaidBy(record)),
    ];
    sheets.set(days, classes);
    if (!classes.get(classId)?.push(record)) classes.set(classId, [record]);
  });
  const registers = new Map<FigureRecord, Register>();
  const cellsOf = (own: FigureRecord[]) => own.map(({ cells }) => cells);
  for (const [days, classes] of sheets) {
    const whole = await readRegister(days, cellsOf([...classes.values()].flat()), warn);
    const isShared = [...classes.keys()].filter(Boolean).length > 1;
    await mapInTurns([...classes], ([classId, own]) => {
      const register = isShared && classId ? { ...whole, lectures: whole.lecturesOf(cellsOf(own)) } : whole;
      for (const record of own) registers.set(record, register);
    });
  }
  return (record: FigureRecord) => registers.get(record);
}

/** What each row says, or else what is wrong with it. `asOf` is for rows that give no day. A register's is its last. */
export async function figureRowsIn(
  { records, warn }: Table<FigureField, FigureDetail>,
  asOf: string | undefined,
  today: string,
  classOf: (said: SeatSaid) => string | undefined,
): Promise<GivenFigures[]> {
  const dayIn = daysReader(
    records.flatMap(({ values }) => values.asOf ?? []),
    today,
    warn,
  );
  const registerOf = await readRegisters(records, classOf, warn);
  const [doubted, miscounted]: [FigureRecord[], FigureRecord[]] = [[], []];

  const given = await mapInTurns(records, (record): GivenFigures => {
    const { line, tab, values, cells, view, fault } = record;
    const [roll, kept] = [rollOf(values.rollNumber), registerOf(record)];
    const about = {
      line,
      tab,
      roll,
      name: values.name,
      subject: values.subjectCode,
      aside: () => asideOf(record),
    };
    const marks = kept?.marksIn(cells, kept.lectures);
    const counts = typeof marks === 'object' ? countsOf(marks) : (marks ?? countsIn(record));
    if (fault !== undefined || typeof counts === 'string')
      return Object.assign(about, { fault: fault ?? (counts as string) });

    const register = kept && typeof marks === 'object' ? { lectures: kept.lectures, marks } : undefined;
    const { data: row, error } = rowRule.safeParse({
      ...seatSaidBy(record),
      ...counts,
      asOf: kept ? kept.lastDay : values.asOf ? dayIn(values.asOf) : asOf,
    });
    const total = parseInt(cells[view.detail?.total ?? -1] ?? '');
    if (row && disagrees(row, cells[view.detail?.percent ?? -1])) doubted.push(record);
    if (row && total >= 0 && total !== row.attended && total !== row.held) miscounted.push(record);
    return Object.assign(about, { row, register, fault: error && `${problemsOf(error)[0]?.message}.` });
  });
  if (doubted.length > 0)
    warn(
      `The sheet's percentage does not follow from its counts on ${listed(doubted.map(placeOf))}. The counts were read.`,
    );
  if (miscounted.length > 0)
    warn(
      `The sheet's total does not follow from its marks on ${listed(miscounted.map(placeOf))}. The marks were read.`,
    );
  return given;
}
