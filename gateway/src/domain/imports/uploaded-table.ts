import { IMPORT_OUTCOMES, type ImportedRow, type ImportResult } from '@haazir/schema';
import type { z } from 'zod';
import { mapInTurns } from '../../scheduling/in-turns';
import type { Layout } from '../../sheets/layout/layout';
import { placeOf } from '../../sheets/phrases';
import { SheetError } from '../../sheets/sheet';
import { readTable, type sheetInput, type Table, TableError } from '../../sheets/table';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';

/** Finds the table in an uploaded file, or refuses the file as the input at fault. */
export async function readUploadedTable<Field extends string, Detail>(
  { hasGone }: Context,
  input: z.output<typeof sheetInput>,
  layout: Layout<Field, Detail>,
): Promise<Table<Field, Detail>> {
  try {
    return await readTable(input, layout, hasGone);
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    if (error.kind === 'tooLarge') throw new DomainError('TOO_LARGE', error.message);
    const reading = error instanceof TableError ? error.reading : undefined;
    throw new DomainError('INVALID_INPUT', error.message, {
      field: error.kind === 'unreadable' ? 'file' : error.kind,
      reading,
    });
  }
}

/** A column that is missing is one fault of the file, and not one of every row. */
export function refuseIfAllSkipped(
  { reading }: Pick<Table<string>, 'reading'>,
  rows: Pick<ImportedRow, 'reason'>[],
  reason: string,
  message: string,
): void {
  if (rows.every((row) => row.reason === reason))
    throw new DomainError('INVALID_INPUT', message, { field: 'file', reading });
}

export interface Imported<Row extends ImportedRow> extends ImportResult<Row> {
  /** The skipped records as a plain table, which reads back the same way. */
  skipped: () => Promise<{ headings: string[]; rows: (string | undefined)[][] }>;
}

/** `rows` has one for each of the table's records. `labels` are headings that are read as their fields. */
export function importedFrom<Field extends string, Detail, Row extends ImportedRow>(
  { records, reading }: Table<Field, Detail>,
  rows: Row[],
  labels: Record<Field, string>,
): Imported<Row> {
  async function skipped() {
    const own = records.flatMap((record, index) =>
      rows[index]?.outcome === 'skipped' ? [{ record, reason: rows[index].reason ?? '' }] : [],
    );
    const views = [...new Set(own.map(({ record }) => record.view))];
    const fields = (Object.keys(labels) as Field[]).filter((field) =>
      views.some(({ columns, given }) => field in columns || given?.[field]),
    );
    const others = [
      ...new Set(views.flatMap(({ also = [] }) => also.flatMap(({ heading }) => heading ?? []))),
    ];
    const places = new Map(
      views.map((view) => [
        view,
        others.map((other) => view.also?.find(({ heading }) => heading === other)?.index ?? -1),
      ]),
    );
    return {
      headings: [...fields.map((field) => labels[field]), ...others, 'Why skipped', 'From line'],
      rows: await mapInTurns(own, ({ record: { view, cells, values, ...where }, reason }) => [
        ...fields.map((field) => cells[view.columns[field] ?? -1] ?? values[field]),
        ...(places.get(view) ?? []).map((index) => cells[index]),
        reason,
        placeOf(where).slice('line '.length),
      ]),
    };
  }
  return { rows, ...reading, skipped };
}

export function summaryOf(rows: Pick<ImportedRow, 'outcome'>[]): string {
  const counts = { created: 0, updated: 0, unchanged: 0, skipped: 0 };
  for (const { outcome } of rows) counts[outcome]++;
  return IMPORT_OUTCOMES.map((outcome) => `${counts[outcome]} ${outcome}`).join(', ');
}
