import * as z from 'zod';
import { COUNT_STARTS, type CountingRules, EFFECTS } from '../counting-rules';
import { TEXT_LIMITS } from '../limits';
import { day } from './attendance';
import { flag, optional, reason, text, wholeNumber } from './fields';
import type { Problem } from './problems';
import { slabsIn } from '../mark-slabs';

export const collegeName = text('College name', { min: 2, max: TEXT_LIMITS.name });

export const collegeInput = z.object({
  name: collegeName,
  code: optional(text('College code', { max: TEXT_LIMITS.code })),
  address: optional(text('Address', { max: TEXT_LIMITS.description })),
  city: optional(text('City', { max: TEXT_LIMITS.name })),
  state: optional(text('State', { max: TEXT_LIMITS.name })),
  pincode: optional(text('Pincode', { max: TEXT_LIMITS.code })),
});

/** What the form asks of a pincode. The API takes any text, as it always has. */
export function pincodeInput(inIndia: boolean) {
  const pincode = inIndia
    ? z
        .string()
        .trim()
        .regex(/^([1-9]\d\d ?\d{3})?$/, 'A pincode has six digits, such as 411001')
    : z
        .string()
        .trim()
        .regex(/^((?=.*\d)[a-z\d -]{3,10})?$/i, 'Give a postal code, such as SW1A 1AA or 10001');
  return z.object({ pincode });
}

const effect = optional(z.enum(EFFECTS, 'Choose what the leave does'));

const slabMessage = 'Write each slab as a percentage and its marks, such as 90=5, 85=4, 80=3';

/** An empty one clears them. */
const markSlabs = z
  .string(slabMessage)
  .max(200, slabMessage)
  .transform((typed) => typed.replace(/[\s%]/g, ''))
  .pipe(z.string().regex(/^((100|\d\d?)=\d{1,3}(\.\d\d?)?(,|$))*$/, slabMessage))
  .transform((typed) => slabsIn(typed).sort((one, other) => other.from - one.from))
  .refine(
    (slabs) =>
      slabs.every(({ from, marks }, index) =>
        slabs.slice(0, index).every((higher) => higher.from > from && higher.marks >= marks),
      ),
    'Give each percentage once, and no lower slab more marks than a higher one',
  )
  .transform((slabs) => slabs.map(({ from, marks }) => `${from}=${marks}`).join(', '));

export const rulesInput = z.object({
  requiredPercentage: optional(wholeNumber('Required percentage', 1, 100)),
  condonablePercentage: optional(wholeNumber('Condonable percentage', 0, 100)),
  countStart: optional(z.enum(COUNT_STARTS, 'Choose where counting starts')),
  weighByPeriods: optional(flag('Weigh by periods')),
  dutyLeave: effect,
  medicalLeave: effect,
  personalLeave: effect,
  overallPercentage: optional(wholeNumber('Overall percentage', 0, 100)),
  overallCondonablePercentage: optional(wholeNumber('Overall condonable percentage', 0, 100)),
  practicalsApart: optional(flag('Practicals apart')),
  dutyLeaveCap: optional(wholeNumber('Most duty leave', 0, 999)),
  roundsBeforeComparing: optional(flag('Rounding')),
  countsHalfDays: optional(flag('Half-days')),
  afternoonStarts: optional(
    z.iso.time({ precision: -1, error: 'The afternoon must start at a time, such as 12:30' }),
  ),
  latesPerAbsence: optional(wholeNumber('Lates for one absence', 0, 20)),
  condonationCap: optional(wholeNumber('Most condonations', 0, 20)),
  markSlabs: markSlabs
    .nullish()
    .transform((slabs) => slabs ?? undefined)
    .optional(),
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
  overallPercentage: 'Required Overall',
  overallCondonablePercentage: 'Overall Condonable From',
  practicalsApart: 'Judge theory and practical apart',
  dutyLeaveCap: 'Most Duty Leave in a Class',
  roundsBeforeComparing: 'Round before comparing',
  countsHalfDays: 'Count the overall figure in half-days',
  afternoonStarts: 'The Afternoon Starts At',
  latesPerAbsence: 'Lates for One Absence',
  condonationCap: 'Most Condonations',
  markSlabs: 'Internal Marks',
};

export function condonableProblems({
  requiredPercentage,
  condonablePercentage,
  overallPercentage = 0,
  overallCondonablePercentage = 0,
}: Pick<
  CountingRules,
  'requiredPercentage' | 'condonablePercentage' | `overall${'' | 'Condonable'}Percentage`
>): Problem[] {
  if (overallCondonablePercentage > overallPercentage)
    return [
      { field: 'overallCondonablePercentage', message: 'It must not be above the overall requirement' },
    ];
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
