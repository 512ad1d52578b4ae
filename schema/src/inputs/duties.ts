import * as z from 'zod';
import { LEAVE_KINDS } from '../counting-rules';
import { DESKS, DUTY_KINDS, MAX_LEAVE_STEPS } from '../duties';
import { TEXT_LIMITS } from '../limits';
import { day, studentIds } from './attendance';
import { placementInput } from './directory';
import { flag, id, optional, text, wholeNumber } from './fields';
import { rollNumberList } from './roll-numbers';

export const dutyInput = placementInput
  .omit({ group: true })
  .extend({
    userId: id('Choose a person'),
    kind: z.enum(DUTY_KINDS, 'Choose adviser, head, office or exams'),
    studentIds: optional(studentIds),
    rollNumbers: optional(rollNumberList),
    firstDay: day('The first day'),
    lastDay: day('The last day'),
  })
  .superRefine((duty, rule) => {
    const { kind, department, batch, section, firstDay, lastDay } = duty;
    const isNamed = Boolean(duty.studentIds?.length) || Boolean(duty.rollNumbers?.length);
    const refuse = (field: string, message: string) =>
      rule.addIssue({ code: 'custom', path: [field], message });
    if (firstDay && lastDay && lastDay < firstDay)
      refuse('lastDay', 'The last day must not be before the first');
    if (kind === 'adviser' && isNamed === Boolean(section))
      refuse('section', "Give the adviser's section, or else name their students");
    else if (kind === 'adviser' && isNamed && (department ?? batch))
      refuse('department', 'An adviser of named students has no department or batch');
    else if (kind === 'head' && !department) refuse('department', "Give the head's department");
    else if (kind === 'head' && (batch || section || isNamed))
      refuse('section', 'A head has a whole department, and no batch, section or students');
    else if ((kind === 'office' || kind === 'exams') && (department || batch || section || isNamed))
      refuse('department', 'This duty is for the whole college');
  });

export const followUpInput = z.object({
  text: text('Note', { max: TEXT_LIMITS.description }),
  day: day('The day'),
});

const leaveRoute = z.object({
  kind: z.enum(LEAVE_KINDS, 'Choose the kind of leave'),
  steps: z
    .array(z.enum(DESKS, 'Choose adviser, head, office or admin'))
    .max(MAX_LEAVE_STEPS, `Leave can have at most ${MAX_LEAVE_STEPS} steps`)
    .refine((steps) => new Set(steps).size === steps.length, 'Each step must be at a different desk')
    .refine((steps) => !steps.slice(0, -1).includes('admin'), "An admin's step must be the last"),
  applyWithinDays: optional(wholeNumber('Days to apply', 0, 365)),
});

export const approvalRulesInput = z.object({
  changeWithinDays: optional(wholeNumber('Days to change a session', 0, 365)),
  onlyOfficeCreatesClasses: flag('Only the office creates classes'),
  leaveRoutes: z
    .array(leaveRoute)
    .refine(
      (routes) => new Set(routes.map(({ kind }) => kind)).size === routes.length,
      'Give each kind of leave once',
    ),
});
