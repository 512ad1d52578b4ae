import * as z from 'zod';
import { day } from './attendance';
import { placementInput } from './directory';
import { optional, reason } from './fields';
import { rollNumberList } from './roll-numbers';

export const studentChoiceInput = placementInput
  .extend({
    rollNumbers: optional(rollNumberList),
  })
  .refine(({ rollNumbers, ...placement }) => rollNumbers?.length || Object.values(placement).some(Boolean), {
    path: ['rollNumbers'],
    message: 'Choose a section, or give some roll numbers',
  });

export const firstCountedDayInput = z.object({ firstCountedDay: day('The day'), reason });

/** Of a change to where a student is: the day from which it holds. */
export const datedInput = z.object({ from: day('The day'), reason });
