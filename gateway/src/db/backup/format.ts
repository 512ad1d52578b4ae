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

export const batch = z.object({ table: z.string(), rows: z.array(z.record(z.string(), z.unknown())) });

export const END = '{"end":true}';

export type Header = z.output<typeof header>;
export type Progress = (rowsDone: number, rowsInAll: number) => void;

export function rowsIn({ tables }: Header): number {
  return Object.values(tables).reduce((sum, count) => sum + count, 0);
}
