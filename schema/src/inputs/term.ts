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

const hasDigit = (text: string) => /\d/.test(text);

/** One may hold a space, so spaces part only what looks like several: words of one length, each with a digit. */
function splitAtSpaces(entry: string): string[] {
  const words = entry.split(/\s+/);
  return words.every((word) => hasDigit(word) && word.length === words[0]?.length) ? words : [entry];
}

/** Roll numbers as they are pasted: a list, or a line for each with the student's name after it. */
export function rollNumbersIn(pasted: string): string[] {
  if (!/[,;\t\n]/.test(pasted.trim())) return pasted.split(/\s+/).filter(Boolean);
  return pasted.split('\n').flatMap((line) => {
    const entries = line
      .split(/[,;\t]/)
      .map((entry) => entry.trim())
      .filter(Boolean);
    const [roll = '', name = '', more] = entries;
    return !more && hasDigit(roll) && name.length > 2 && !hasDigit(name)
      ? [roll]
      : entries.flatMap(splitAtSpaces);
  });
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
