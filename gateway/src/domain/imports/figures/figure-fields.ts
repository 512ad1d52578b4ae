import type { FIGURE_FIELDS } from '@haazir/schema';
import type { View } from '../../../sheets/layout/layout';
import type { DayColumn } from './register-columns';

export type FigureField = keyof typeof FIGURE_FIELDS;

/** Columns that are read, though they are no field. */
export interface FigureDetail {
  /** Of a register, with any column of totals that its marks should agree with. */
  days?: DayColumn[];
  total?: number;
  /** What the counts should agree with. */
  percent?: number;
  /** In place of one of the two counts. */
  absent?: number;
  /** The counts were read, but there are days beside them. */
  hasDays?: boolean;
}

export type FigureView = View<FigureField, FigureDetail>;
