import * as z from 'zod';
import { MAX_MARKS } from '../limits';
import { MARK_STATUSES } from '../statuses';
import { flag, id, optional, reason, text } from './fields';

const passCodeMessage = 'Enter valid 6-digit code';

const device = optional(text('Device', { max: 64 }));

export const studentIds = z
  .array(id(), 'Choose the students')
  .max(MAX_MARKS, `Choose at most ${MAX_MARKS} students`);

export const passCodeInput = z.object({
  device,
  passCode: z
    .string(passCodeMessage)
    .trim()
    .regex(/^\d{6}$/, passCodeMessage),
});

export const qrInput = z.object({ qrToken: text('QR code', { max: 2048 }), device });

export const claimInput = z.object({
  claim: text('Claim', { max: 64 }),
  join: optional(flag('Join')),
  device,
});

export const marksInput = z.object({
  sessionId: id(),
  studentIds: studentIds.min(1, 'Choose at least one student'),
  status: z.enum(MARK_STATUSES, 'Choose present, late, absent or excused'),
  reason,
});

export function day(label: string) {
  const message = `${label} must be a date, such as 2030-05-20`;
  return optional(z.iso.date(message).refine((value) => value >= '1900' && value < '3000', message));
}

export const dateRangeInput = z
  .object({ from: day('From'), to: day('To') })
  .refine(({ from, to }) => !from || !to || from <= to, {
    path: ['to'],
    message: 'To must not be before From',
  });

export type DateRange = z.output<typeof dateRangeInput>;
