import * as z from 'zod';
import { TEXT_LIMITS } from '../limits';
import { day } from './attendance';
import { placementInput } from './directory';
import { flag, id, optional, text } from './fields';
import type { Problem } from './problems';

export const termInput = z.object({
  name: text('Term name', { max: TEXT_LIMITS.name }),
  firstDay: day('First day'),
  lastDay: day('Last day'),
});

export function termDayProblems({
  firstDay,
  lastDay,
}: {
  firstDay?: string | null;
  lastDay?: string | null;
}): Problem[] {
  return firstDay && lastDay && lastDay < firstDay
    ? [{ field: 'lastDay', message: 'Last day must not be before the first' }]
    : [];
}

const cohort = placementInput.omit({ group: true });

export const nextTermInput = termInput.extend({
  previousTermId: id('Choose the term that it follows'),
  closePrevious: optional(flag('Close the previous term')),
  copyClasses: optional(flag('Copy the classes')),
  keepStudents: optional(flag('Keep their students')),
  cohorts: optional(
    z
      .array(z.object({ from: cohort, to: optional(cohort), leaves: optional(flag('Leaves')) }))
      .max(1000, 'Give at most 1,000 cohorts'),
  ),
});
