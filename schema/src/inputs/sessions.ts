import * as z from 'zod';
import { DAY, HOUR, MAX_PERIODS, MAX_SESSION_HOURS, MINUTE, START_GRACE_MINUTES } from '../limits';
import { studentIds } from './attendance';
import { description, flag, optional, reason, wholeNumber } from './fields';
import type { Problem } from './problems';

export function timestamp(label: string) {
  const error = ({ input }: { input?: unknown }) =>
    input
      ? `${label} must be a date and time with an offset, such as 2030-05-20T09:00:00+05:30`
      : `${label} is required`;
  return z
    .union([z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 })], { error })
    .transform((value) => new Date(value))
    .refine(
      (moment) => moment.getUTCFullYear() >= 1900 && moment.getUTCFullYear() < 3000,
      `${label} must be between the years 1900 and 2999`,
    );
}

export const periods = wholeNumber('Periods', 1, MAX_PERIODS);

export const sessionInput = z.object({
  startTime: timestamp('Start time'),
  endTime: timestamp('End time'),
  description,
  periods: optional(periods),
});

export const sessionStartInput = sessionInput.extend({ rotating: optional(flag('Rotating')) });

export const pastSessionInput = sessionInput.extend({ presentStudentIds: studentIds });

export const redateInput = z.object({ startTime: timestamp('Start time'), reason });

const minutesMessage = `Minutes must be from 1 to ${60 * MAX_SESSION_HOURS}`;
export const extensionInput = z.object({
  minutes: z
    .int(minutesMessage)
    .min(1, minutesMessage)
    .max(60 * MAX_SESSION_HOURS, minutesMessage),
});

interface Span {
  startTime: Date;
  endTime: Date;
}

/** What is wrong with a newly chosen start. It depends on the clock, so a zod rule cannot say. */
export function startProblems({ startTime }: Span, now: Date): Problem[] {
  const ahead = startTime.getTime() - now.getTime();
  if (ahead < -START_GRACE_MINUTES * MINUTE) {
    return [{ field: 'startTime', message: 'Start time must be in the future' }];
  }
  return ahead > 366 * DAY ? [{ field: 'startTime', message: 'Start time must be within a year' }] : [];
}

/** Likewise, for a lecture that is recorded afterwards. The far bound catches a mistyped year. */
export function pastStartProblems({ startTime }: Pick<Span, 'startTime'>, now: Date): Problem[] {
  if (startTime > now) return [{ field: 'startTime', message: 'Start time must be in the past' }];
  const tooOld = now.getTime() - startTime.getTime() > 5 * 366 * DAY;
  return tooOld ? [{ field: 'startTime', message: 'Start time must be within the last five years' }] : [];
}

export function lengthProblems({ startTime, endTime }: Span): Problem[] {
  const length = endTime.getTime() - startTime.getTime();
  if (length <= 0) return [{ field: 'endTime', message: 'End time must be after start time' }];
  if (length <= MAX_SESSION_HOURS * HOUR) return [];
  return [{ field: 'endTime', message: `A session can last at most ${MAX_SESSION_HOURS} hours` }];
}
