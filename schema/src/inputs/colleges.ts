import * as z from 'zod';
import { COUNT_STARTS, type CountingRules, EFFECTS } from '../counting-rules';
import { TEXT_LIMITS } from '../limits';
import { day } from './attendance';
import { flag, optional, reason, text, wholeNumber } from './fields';
import type { Problem } from './problems';

export const collegeName = text('College name', { min: 2, max: TEXT_LIMITS.name });

export const collegeInput = z.object({
  name: collegeName,
  code: optional(text('College code', { max: TEXT_LIMITS.code })),
  address: optional(text('Address', { max: TEXT_LIMITS.description })),
  city: optional(text('City', { max: TEXT_LIMITS.name })),
  state: optional(text('State', { max: TEXT_LIMITS.name })),
  pincode: optional(text('Pincode', { max: TEXT_LIMITS.code })),
});

const effect = optional(z.enum(EFFECTS, 'Choose what the leave does'));

export const rulesInput = z.object({
  requiredPercentage: optional(wholeNumber('Required percentage', 1, 100)),
  condonablePercentage: optional(wholeNumber('Condonable percentage', 0, 100)),
  countStart: optional(z.enum(COUNT_STARTS, 'Choose where counting starts')),
  weighByPeriods: optional(flag('Weigh by periods')),
  dutyLeave: effect,
  medicalLeave: effect,
  personalLeave: effect,
});

export const policyInput = rulesInput.extend({
  rotationRequired: optional(flag('Rotation required')),
  selfRegistration: optional(flag('Self-registration')),
});

export const POLICY_LABELS: Record<keyof z.output<typeof policyInput>, string> = {
  rotationRequired: 'Require rotating codes',
  selfRegistration: 'Let people register themselves',
  requiredPercentage: 'Required Percentage',
  condonablePercentage: 'Condonable From',
  countStart: 'Counting Starts With',
  weighByPeriods: 'Weigh sessions by their periods',
  dutyLeave: 'Duty Leave',
  medicalLeave: 'Medical Leave',
  personalLeave: 'Personal Leave',
};

export function condonableProblems({
  requiredPercentage,
  condonablePercentage,
}: Pick<CountingRules, 'requiredPercentage' | 'condonablePercentage'>): Problem[] {
  const message = `The condonable percentage, ${condonablePercentage}, must not be above the required one`;
  return condonablePercentage > requiredPercentage ? [{ field: 'condonablePercentage', message }] : [];
}

export const lockInput = z.object({ through: day('The day'), reason });

export const departmentInput = z.object({ name: text('Department', { max: TEXT_LIMITS.name }) });

/** An offset or an abbreviation knows nothing of summer time. */
function isZone(timeZone: string): boolean {
  try {
    return /^(UTC|[a-z]+\/[\w/+-]+)$/i.test(timeZone) && Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const timeZoneInput = z.object({
  timeZone: text('Time zone', { max: TEXT_LIMITS.name }).refine(
    isZone,
    'Time zone must be a name such as Asia/Kolkata or Europe/London',
  ),
});
