import * as z from 'zod';

/** What a college does to move in, in order. */
export const SET_UP_STEPS = ['term', 'people', 'classes', 'timetable', 'duties', 'invitations'] as const;
export type SetUpStep = (typeof SET_UP_STEPS)[number];

export function canBeSkipped(step: SetUpStep): boolean {
  return step !== 'people' && step !== 'classes';
}

export const skipStepInput = z.object({
  step: z.enum(SET_UP_STEPS, 'Choose a step').refine(canBeSkipped, 'People and classes cannot be skipped'),
});
