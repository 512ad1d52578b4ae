import {
  optional,
  placementInput,
  problemsOf,
  rollNumber,
  subjectCode,
  subjectName,
  text,
  TEXT_LIMITS,
} from '@haazir/schema';
import type { z } from 'zod';
import { mapInTurns } from '../../../scheduling/in-turns';
import type { Values } from '../../../sheets/layout/layout';
import type { Table } from '../../../sheets/table';
import { rollOf, yearIn } from '../common-columns';
import type { ClassField } from './class-layout';

const rowRule = placementInput.extend({
  subjectCode,
  subjectName: optional(subjectName),
  /** Addresses or names: the professor's, and then any co-teachers'. */
  teachers: optional(text('The professor', { max: TEXT_LIMITS.email })),
  rollNumber: optional(rollNumber),
});

export type ClassRow = z.output<typeof rowRule>;

export interface GivenClass {
  line: number;
  tab?: string;
  said: Values<ClassField>;
  row?: ClassRow;
  fault?: string;
}

/** What each row says, or else what is wrong with it. */
export function classRowsIn({ records }: Table<ClassField>): Promise<GivenClass[]> {
  return mapInTurns(records, ({ line, tab, values, fault }) => {
    const { data, error } = rowRule.safeParse({
      ...values,
      teachers: values.professorEmail,
      rollNumber: rollOf(values.rollNumber),
      batch: values.batch && (yearIn(values.batch) ?? 'none'),
    });
    return {
      line,
      tab,
      said: values,
      row: fault ? undefined : data,
      fault: fault ?? (error && `${problemsOf(error)[0]?.message}.`),
    };
  });
}

/** The parts of "A+B", "A & B" or "A, B and C". */
export function partsOf(cell: string): string[] {
  return cell.split(/\s*(?:[+&,;/]|\band\b)\s*/i).filter(Boolean);
}
