import * as z from 'zod';
import { SHORTFALLS } from '../counting-rules';
import { MAX_MARKS, TEXT_LIMITS } from '../limits';
import { email } from './accounts';
import { dateRangeInput, day } from './attendance';
import { placementInput } from './directory';
import { flag, id, optional, queryFlag, reason, text } from './fields';

const search = (label: string) => optional(text(label, { max: TEXT_LIMITS.email }));

export const coTeacherInput = z.object({ email, firstDay: day('First day'), lastDay: day('Last day') });

export const handOverInput = z.object({ email });

/** Roll numbers as they are pasted. One may hold a space, so spaces part them only when nothing else does. */
export function rollNumbersIn(pasted: string): string[] {
  return pasted
    .split(/[,;\t\n]/.test(pasted.trim()) ? /[,;\t\n]/ : ' ')
    .map((roll) => roll.trim())
    .filter(Boolean);
}

export const rollNumberList = z
  .array(text('Roll number', { max: TEXT_LIMITS.name }))
  .max(MAX_MARKS, `Give at most ${MAX_MARKS} roll numbers`);

export const studentChoiceInput = placementInput
  .extend({
    rollNumbers: optional(rollNumberList),
  })
  .refine(({ rollNumbers, ...placement }) => rollNumbers?.length || Object.values(placement).some(Boolean), {
    path: ['rollNumbers'],
    message: 'Choose a section, or give some roll numbers',
  });

export const classFilterInput = z.object({
  ids: optional(z.array(id()).max(MAX_MARKS)),
  search: search('Search'),
  createdThrough: day('The day'),
  archived: optional(queryFlag('archived')),
  idle: optional(flag('idle')),
});

export type ClassFilter = z.output<typeof classFilterInput>;

export const auditFilterInput = dateRangeInput.safeExtend({
  person: search('Person'),
  class: search('Class'),
  action: search('Action'),
});

export const firstCountedDayInput = z.object({ firstCountedDay: day('The day'), reason });

export const shortageInput = dateRangeInput.safeExtend({
  ...placementInput.shape,
  search: search('Search'),
  below: optional(z.enum(SHORTFALLS, 'below must be overall or subject')),
  archived: classFilterInput.shape.archived,
});
