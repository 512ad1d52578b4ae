import * as z from 'zod';
import { TEXT_LIMITS } from '../limits';
import { CONDONATION_GROUNDS, type CondonationGround, PUBLICATION_KINDS } from '../term-end';
import { day } from './attendance';
import { placementInput } from './directory';
import { flag, id, optional, text, wholeNumber } from './fields';

const words = (label: string) => text(label, { max: TEXT_LIMITS.description });

export const publicationInput = z.object({
  termId: id('Choose a term'),
  through: day('The last day').pipe(z.string('The last day is required')),
  kind: optional(z.enum(PUBLICATION_KINDS, 'Choose monthly or final')),
  department: placementInput.shape.department,
  objectionsUntil: day('The last day to object'),
});

/** What is wrong with a list's days. A closed term has no more sessions today. */
export function listDayProblems(
  { through, objectionsUntil }: { through: string; objectionsUntil?: string },
  today: string,
  isClosed: boolean,
) {
  const problems = [];
  if (through > today || (through === today && !isClosed))
    problems.push({ field: 'through', message: 'A list locks its days, so its last day must have passed' });
  if (objectionsUntil && objectionsUntil < today)
    problems.push({ field: 'objectionsUntil', message: 'The last day to object must not have passed' });
  return problems;
}

interface Listed {
  through: string;
  kind?: string | null;
}

/** Whether a list takes the place of the one before it: by having the same day, or by both being final. */
export function replacesList(list: Listed, previous: Listed): boolean {
  return list.through === previous.through || (list.kind === 'final' && previous.kind === 'final');
}

export const objectionInput = z.object({
  subjectCode: text('Subject', { max: TEXT_LIMITS.name }),
  details: words('Reason'),
});

export const condonationInput = z.object({
  ground: z.enum(Object.keys(CONDONATION_GROUNDS) as CondonationGround[], 'Choose a ground'),
  details: words('Details'),
});

export const recommendationInput = z.object({
  recommends: flag('Recommends'),
  note: optional(words('Note')),
});

export const condonationOrderInput = z.object({
  grants: flag('Grants'),
  widens: optional(flag('Widens')),
  orderNumber: text('Order number', { max: TEXT_LIMITS.name }),
  feeReceipt: optional(text('Fee receipt', { max: TEXT_LIMITS.name })),
  note: optional(words('Note')),
});

export const ownRequirementInput = z.object({
  percentage: wholeNumber('Required percentage', 1, 100),
  ground: words('Ground'),
});

export const retentionInput = z.object({ months: optional(wholeNumber('Months', 0, 600)) });
