export type Cell = string | number | null | undefined;

export type About = [label: string, text: string][];

interface Table {
  columns: { heading: string; width: number }[];
  /** Rows, some at a time, so that a file is sent while it is made. */
  batches: Iterable<Cell[][]>;
  /** For a workbook: a last row. */
  totals?: Cell[];
}

/** One of a workbook's sheets. */
export interface Tab extends Table {
  name: string;
}

/** A table to download, in either form. */
export interface Sheet extends Table {
  /** The file's name, without its extension. */
  fileName: string;
  /** For a workbook: a last sheet that says what the table is. Left out for a sheet that is to be filled in, all of whose cells are then text. */
  about?: About;
}
