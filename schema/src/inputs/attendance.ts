import * as z from 'zod';
import { MAX_PAGE_SIZE, TEXT_LIMITS } from '../limits';
import { MARK_STATUSES } from '../statuses';
import { id, optional, text } from './fields';

const passCodeMessage = 'Enter valid 6-digit code';

export const passCodeInput = z.object({
  passCode: z
    .string(passCodeMessage)
    .trim()
    .regex(/^\d{6}$/, passCodeMessage),
});

export const qrInput = z.object({ qrToken: text('QR code', { max: 2048 }) });

export const marksInput = z.object({
  sessionId: id(),
  studentIds: z
    .array(id(), 'Choose at least one student')
    .min(1, 'Choose at least one student')
    .max(10 * MAX_PAGE_SIZE, `Choose at most ${10 * MAX_PAGE_SIZE} students`),
  status: z.enum(MARK_STATUSES, 'Choose present, late, absent or excused'),
  reason: optional(text('Reason', { max: TEXT_LIMITS.description })),
});

function day(label: string) {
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
