import * as z from 'zod';

// A backup is gzip around lines of JSON: this header, then batches of rows, parents before children, then the end.

export const FORMAT = 'haazir-backup';
export const FORMAT_VERSION = 1;

export const header = z.object({
  format: z.literal(FORMAT),
  version: z.int(),
  createdAt: z.string(),
  migrations: z.array(z.string()),
  /** How many rows each table has. */
  tables: z.record(z.string(), z.int()),
});

const BATCH_START = /^\{"table":("(?:[^"\\]|\\.)*"),(?:"count":(\d+),)?"rows":/;

/** `rows` are JSON already. */
export function batchLine(table: string, rows: string[]): string {
  return `{"table":${JSON.stringify(table)},"count":${rows.length},"rows":[${rows.join(',')}]}`;
}

/** A batch's rows stay text, since a backup only counts them. Those of release 1.0.0 have no count. */
export function readBatch(line: string): { table: string; count: number; rows: string } | undefined {
  const [start, table, count] = BATCH_START.exec(line) ?? [];
  return start && table
    ? { table: JSON.parse(table) as string, count: Number(count ?? 0), rows: line.slice(start.length, -1) }
    : undefined;
}

export const END = '{"end":true}';

export type Header = z.output<typeof header>;
export type Progress = (rowsDone: number, rowsInAll: number) => void;

export function rowsIn({ tables }: Header): number {
  return Object.values(tables).reduce((sum, count) => sum + count, 0);
}
