import {
  type CLASS_FIELDS,
  email,
  optional,
  placementInput,
  problemsOf,
  rollNumber,
  subjectCode,
  subjectName,
} from '@haazir/schema';
import type * as z from 'zod';
import { mapInTurns } from '../../scheduling/in-turns';
import type { Layout, Table } from '../../sheets/table';
import { batchOrGroup, PLACEMENT_HEADINGS, ROLL_HEADINGS, yearIn } from './people-layout';
import { rollOf } from './people-rows';

type ClassField = keyof typeof CLASS_FIELDS;

const TEACHER = '(professor|prof|faculty|teacher|instructor|lecturer|staff)s?';

export const CLASS_LAYOUT: Layout<ClassField> = {
  headings: {
    subjectCode: [/^(subject|sub|course|paper|elective)(code|id|no)$/, /^code$/],
    subjectName: [
      /^(subject|sub|course|paper|elective)(name|title)$|^nameof(the)?(subject|course)$/,
      /^(subject|course|title)$/,
    ],
    professorEmail: [
      new RegExp(`^${TEACHER}e?mail(id|address)?$`),
      new RegExp(`^${TEACHER}$`),
      /^e?mail(id|address)?$/,
    ],
    rollNumber: ROLL_HEADINGS,
    ...PLACEMENT_HEADINGS,
  },
  keys: ['subjectCode'],
  reconsider: batchOrGroup,
  expected:
    'No column of subject codes was found. Add a header row, such as: Subject Code, Subject Name, Professor Email, Section.',
};

const rowRule = placementInput.extend({
  subjectCode,
  subjectName: optional(subjectName),
  professorEmail: optional(email),
  rollNumber: optional(rollNumber),
});

export type ClassRow = z.output<typeof rowRule>;

/** What each row says, or else what is wrong with it. */
export function classRowsIn({ rows }: Table<ClassField>): Promise<
  {
    line: number;
    said: Table<ClassField>['rows'][number]['values'];
    row?: ClassRow;
    fault?: string;
  }[]
> {
  return mapInTurns(rows, ({ line, values }) => {
    const { data, error } = rowRule.safeParse({
      ...values,
      rollNumber: rollOf(values.rollNumber),
      batch: values.batch && (yearIn(values.batch) ?? 'none'),
    });
    return { line, said: values, row: data, fault: error && `${problemsOf(error)[0]?.message}.` };
  });
}
