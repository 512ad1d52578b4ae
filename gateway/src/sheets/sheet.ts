import { SHEET_LIMITS } from '@haazir/schema';
import { HasGone } from '../scheduling/lane';

/** How far down a sheet its header may be. */
export const HEADER_WITHIN = 50;

/** A row that has something in it. A cell is trimmed text, and may be missing. */
export interface SheetRow {
  line: number;
  cells: (string | undefined)[];
  hidden?: true;
}

/** A tab of a workbook, or all of a text file. */
export interface Tab {
  name: string;
  hidden: boolean;
  rows: SheetRow[];
  hiddenColumns: Set<number>;
  /** A workbook's merged cells. */
  merges?: Merge[];
}

export interface Merge {
  line: number;
  lastLine: number;
  column: number;
  lastColumn: number;
}

/** What a reader is given besides the bytes. */
export interface Reading {
  /** Takes a sentence about the file as a whole. */
  warn: (sentence: string) => void;
  hasGone?: HasGone;
}

/** A file that cannot be read, or is over a limit, with a sentence for whoever chose it. */
export class SheetError extends Error {
  constructor(
    readonly kind: 'unreadable' | 'tooLarge' | 'columns' | 'tabs',
    message: string,
  ) {
    super(message);
  }
}

export function unreadable(message: string): SheetError {
  return new SheetError('unreadable', message);
}

export function tooManyRows(): SheetError {
  return new SheetError(
    'tooLarge',
    `The file has more than ${SHEET_LIMITS.rows.toLocaleString('en-IN')} rows. Split it.`,
  );
}

/** Longer than any field may be, so a cell that is cut here is still refused. It bounds the time that a pattern can take. */
const LONGEST_CELL = 300;

/** Stray and invisible spaces go, and a line break inside a cell becomes a space. */
function tidy(whole: string | undefined): string | undefined {
  const cell = whole && whole.length > LONGEST_CELL ? whole.trim().slice(0, LONGEST_CELL) : whole;
  return (
    cell
      ?.replace(/[\u200B\uFEFF]/g, '')
      .replace(/\s+/g, ' ')
      .trim()
      .normalize('NFC') || undefined
  );
}

export function addRow(
  rows: SheetRow[],
  line: number,
  raw: (string | undefined)[],
  { warn }: Reading,
): SheetRow | undefined {
  if (raw.length > SHEET_LIMITS.columns && raw.slice(SHEET_LIMITS.columns).some(tidy))
    warn(`Only the first ${SHEET_LIMITS.columns} columns were read.`);
  const cells = Array.from(raw.slice(0, SHEET_LIMITS.columns), tidy);
  if (!cells.some(Boolean)) return undefined;
  if (rows.push({ line, cells }) > SHEET_LIMITS.rows + 2 * HEADER_WITHIN) throw tooManyRows();
  return rows.at(-1);
}
