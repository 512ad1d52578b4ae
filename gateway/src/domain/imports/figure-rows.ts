import {
  day,
  type FIGURE_FIELDS,
  optional,
  placementInput,
  problemsOf,
  rollNumber,
  subjectCode,
  wholeNumber,
} from '@haazir/schema';
import type { z } from 'zod';
import { mapInTurns } from '../../scheduling/in-turns';
import { dayIn } from '../../sheets/day-cell';
import type { Layout, Table } from '../../sheets/table';
import { CLASS_LAYOUT } from './class-rows';
import { PLACEMENT_HEADINGS, ROLL_HEADINGS } from './people-layout';
import { rollOf } from './people-rows';

type FigureField = keyof typeof FIGURE_FIELDS;

const UNITS = '(noof|numberof)?(classes|sessions|lectures|periods|hours|hrs)?';

export const FIGURE_LAYOUT: Layout<FigureField> = {
  headings: {
    rollNumber: ROLL_HEADINGS,
    subjectCode: [...CLASS_LAYOUT.headings.subjectCode, /^(class|classcode|subject|course)$/],
    held: [
      new RegExp(`^(total)?${UNITS}(held|conducted|taken|delivered|engaged)$`),
      new RegExp(`^total${UNITS}$`),
    ],
    attended: [new RegExp(`^(total)?${UNITS}(attended|present)$`)],
    asOf: [/^(asof|ason|upto|till|through)(day|date)?$/, /^(date|day)$/],
    section: PLACEMENT_HEADINGS.section,
    group: PLACEMENT_HEADINGS.group,
  },
  keys: ['rollNumber'],
  expected:
    'No column of roll numbers was found. Add a header row, such as: Roll No, Subject Code, Held, Attended, As Of.',
};

const rowRule = placementInput
  .extend({
    rollNumber,
    subjectCode: optional(subjectCode),
    held: wholeNumber('Held', 0, 9999),
    attended: wholeNumber('Attended', 0, 9999),
    asOf: day('The as-of day'),
  })
  .refine(({ held, attended }) => !(attended > held), 'Attended is more than held');

export type FigureRow = z.output<typeof rowRule>;

/** What each row says, or else what is wrong with it. `asOf` is for rows that give no day. */
export function figureRowsIn({ rows }: Table<FigureField>, asOf: string | undefined) {
  return mapInTurns(rows, ({ line, values }) => {
    const roll = rollOf(values.rollNumber);
    const { data, error } = rowRule.safeParse({
      ...values,
      rollNumber: roll,
      asOf: values.asOf ? dayIn(values.asOf) : asOf,
    });
    return { line, roll, row: data, fault: error && `${problemsOf(error)[0]?.message}.` };
  });
}
