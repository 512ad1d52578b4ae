export type Cell = string | number | null | undefined;

export type About = [label: string, text: string][];

/** A table to download, in either form. */
export interface Sheet {
  /** The file's name, without its extension. */
  fileName: string;
  columns: { heading: string; width: number }[];
  /** Rows, some at a time, so that a file is sent while it is made. */
  batches: Iterable<Cell[][]>;
  /** For a workbook: a last row, and a second sheet that says what the table is. */
  totals?: Cell[];
  /** Left out for a sheet that is to be filled in, all of whose cells are then text. */
  about?: About;
}
