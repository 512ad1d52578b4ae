import { SHEET_LIMITS } from '@haazir/schema';

/** How far down a sheet its header may be. */
export const HEADER_WITHIN = 50;

/** A row that has something in it. A cell is trimmed text, and may be missing. */
export interface SheetRow {
  line: number;
  cells: (string | undefined)[];
}

/** A file that cannot be read, or is over a limit, with a sentence for whoever chose it. */
export class SheetError extends Error {
  constructor(
    readonly kind: 'unreadable' | 'tooLarge' | 'unknownColumn',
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

/** Stray and invisible spaces go, and a line break inside a cell becomes a space. */
function tidy(cell: string | undefined): string | undefined {
  return (
    cell
      ?.replace(/[\u200B\uFEFF]/g, '')
      .replace(/\s+/g, ' ')
      .trim()
      .normalize('NFC') || undefined
  );
}

export function addRow(rows: SheetRow[], line: number, raw: (string | undefined)[]): void {
  const cells = Array.from(raw.slice(0, SHEET_LIMITS.columns), tidy);
  if (cells.some(Boolean)) rows.push({ line, cells });
  if (rows.length > SHEET_LIMITS.rows + 2 * HEADER_WITHIN) throw tooManyRows();
}
