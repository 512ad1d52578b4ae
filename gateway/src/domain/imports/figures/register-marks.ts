import { formatDay, type MarkStatus } from '@haazir/schema';
import { mapInTurns } from '../../../scheduling/in-turns';
import type { Warn } from '../../../sheets/layout/layout';
import { listed, quoted } from '../../../sheets/phrases';
import type { SheetRow } from '../../../sheets/sheet';
import type { DayColumn } from './register-columns';

const WORDS: [RegExp, MarkStatus][] = [
  [/^(p|pr|present|y|yes|true|[✓✔√/])$/i, 'present'],
  [/^(a|ab|abs|absent|n|no|false|0)$/i, 'absent'],
  [/^late$/i, 'late'],
  [/^(e|ex|excused)$/i, 'excused'],
];
/** Leave has no place in a sheet's marks, so it is read as what it comes to under the usual rules. */
const LEAVE: [RegExp, MarkStatus, string][] = [
  [/^(od|dl|on ?duty|duty leave)$/i, 'present', 'Duty leave was read as present.'],
  [/^(ml|medical( leave)?)$/i, 'excused', 'Medical leave was read as excused, and so is not counted.'],
  [/^(pl|cl|leave)$/i, 'absent', 'Other leave was read as absent.'],
];
const NOTHING = /^[-–—.]*$/;

const wordIn = (cell: string) => WORDS.find(([pattern]) => pattern.test(cell))?.[1];

/** Anything else, such as a holiday's name, is no sign that a lecture was held. */
const isMark = (cell = '') =>
  /^(\d+|l)$/i.test(cell) || wordIn(cell) !== undefined || LEAVE.some(([pattern]) => pattern.test(cell));

export interface Register {
  /** Those on which a lecture was held. */
  lectures: DayColumn[];
  lastDay: string | undefined;
  /** A row's mark for each of its own, or what cannot be read in it. */
  marksIn: (cells: SheetRow['cells'], own: DayColumn[]) => MarkStatus[] | string;
  /** Those that one class had, when the register is of several. */
  lecturesOf: (rows: SheetRow['cells'][]) => DayColumn[];
}

/** Decides from all of a register's rows how it is kept: by letters, by 1 and 0, or by a running count, and what an empty cell means. */
export async function readRegister(
  columns: DayColumn[],
  rows: SheetRow['cells'][],
  warn: Warn,
): Promise<Register> {
  const used = await mapInTurns(columns, ({ index }) => [
    ...new Set(rows.map((cells) => cells[index] ?? '')),
  ]);
  const isHeld = (at: number) => used[at]?.some(isMark);
  const [lectures, unheld] = [
    columns.filter((_column, at) => isHeld(at)),
    columns.filter((_column, at) => !isHeld(at)),
  ];
  function describe(column: DayColumn): string {
    const note = used[columns.indexOf(column)]?.find((cell) => !NOTHING.test(cell));
    return formatDay(column.day) + (note ? ` (${quoted(note)})` : '');
  }
  if (unheld.length > 0)
    warn(`No lecture was counted on ${listed(unheld.map(describe))}, for which nobody is marked.`);

  const cells = [...new Set(used.filter((_cells, at) => isHeld(at)).flat())];
  const isRunning = cells.some((cell) => /^\d+$/.test(cell) && Number(cell) > 1);
  const has = (status: MarkStatus) =>
    cells.some((cell) => (cell === '1' ? 'present' : wordIn(cell)) === status);
  const empty = isRunning || !has('absent') ? 'absent' : has('present') ? 'excused' : 'present';
  if (isRunning)
    warn('The numbers were read as a running count: a student was present wherever theirs rises by one.');
  if (cells.some((cell) => NOTHING.test(cell)))
    warn(
      `An empty cell under a lecture was read as ${empty === 'excused' ? 'excused, and so is not counted' : empty}.`,
    );
  for (const [pattern, , sentence] of LEAVE) if (cells.some((cell) => pattern.test(cell))) warn(sentence);

  const known = new Map(
    cells.map((cell) => [
      cell,
      NOTHING.test(cell) ? empty : (wordIn(cell) ?? LEAVE.find(([pattern]) => pattern.test(cell))?.[1]),
    ]),
  );
  function marksIn(row: SheetRow['cells'], own: DayColumn[]): MarkStatus[] | string {
    const marks: MarkStatus[] = [];
    let count = 0;
    for (const { index, day } of own) {
      const cell = row[index] ?? '';
      const rise = !known.get(cell) && /^\d+$/.test(cell) ? (isRunning ? Number(cell) - count : 1) : NaN;
      const mark = known.get(cell) ?? (rise === 1 ? 'present' : rise === 0 ? 'absent' : undefined);
      if (!mark)
        return `${quoted(cell)} under ${formatDay(day)} ${Number.isNaN(rise) ? 'is no mark that is known. Write P, A, Late or Excused' : `does not follow from ${count} in a running count`}.`;
      if (rise === 1) count++;
      marks.push(mark);
    }
    return marks;
  }
  return {
    lectures,
    lastDay: lectures
      .map(({ day }) => day)
      .sort()
      .at(-1),
    marksIn,
    lecturesOf(own) {
      // Where only absence is marked, an empty column is a full class.
      const had =
        empty === 'present'
          ? lectures
          : lectures.filter(({ index }) => own.some((row) => isMark(row[index])));
      if (had.length < lectures.length)
        warn('Where nobody of a class is marked under a date, that class was taken to have had no lecture.');
      return had;
    },
  };
}
