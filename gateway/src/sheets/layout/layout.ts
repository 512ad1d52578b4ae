import type { SheetRow, Tab } from '../sheet';

export type Columns<Field extends string> = Partial<Record<Field, number>>;
export type Values<Field extends string> = Partial<Record<Field, string>>;

/** What stands over one column: a text for each row of the header, top first. */
export type Heading = (string | undefined)[];

/** One table on a tab. A tab has several when its header comes again. */
export interface Section<Field extends string> {
  tab: string;
  /** The rows above its header. */
  titles: SheetRow[];
  headings: Heading[];
  /** Rows among the records that say something of those below, such as "Section B": the latest of each kind, nearest first. */
  banners: Map<string, SheetRow>;
  /** The banner that ends it, and its kind. */
  closer?: [string, SheetRow];
  body: SheetRow[];
  /** Rows under the body that are known to be no records. */
  footers?: SheetRow[];
  columns: Columns<Field>;
  /** The user chose the columns, so they are not to be second-guessed. */
  chosen: boolean;
}

/** How each row of a section gives one record. It gives several with blocks side by side, or subjects across the top. */
export interface View<Field extends string, Detail = undefined> {
  columns: Columns<Field>;
  /** What holds for all its records, as said by a heading, a title or the tab's name. */
  given?: Values<Field>;
  /** Columns that are read, though they are no field, each with any heading that would be read the same way again. */
  also?: { index: number; heading?: string }[];
  detail?: Detail;
}

/** One kind of sheet, such as people or classes. */
export interface Layout<Field extends string, Detail = undefined> {
  /** For each field, the headings that mean it, best first, as `headingKey` spells them. */
  headings: Record<Field, RegExp[]>;
  /** The fields that say who or what a row is about. */
  keys: Field[];
  /** Turns a tab of another shape into rows under a header, before anything else is asked of it. */
  reshape?: (tab: Tab, warn: Warn) => Tab;
  /** Which kind of banner a row is, if it is one. */
  bannerKind?: (row: SheetRow, next: SheetRow | undefined) => string | undefined;
  /** Corrects the headings' choice by what the cells hold. With no header it starts from nothing. */
  reconsider?: (section: Section<Field>, warn: Warn) => Columns<Field>;
  /** Left out, a section has one view for each block. It refuses a section that lacks what it needs. */
  viewsOf?: (section: Section<Field>, warn: Warn) => View<Field, Detail>[];
  /** Said when no key column is found. */
  expected: (rows: SheetRow[]) => string;
}

export type Warn = (sentence: string) => void;
