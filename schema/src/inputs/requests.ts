import { z } from 'zod';
import { LEAVE_KINDS } from '../counting-rules';
import { DAY, TEXT_LIMITS } from '../limits';
import { flag, id, optional, reason, text } from './fields';
import { rollNumberList } from './roll-numbers';
import { timestamp } from './sessions';

const details = text('Reason', { max: TEXT_LIMITS.description });

const leave = z
  .object({
    kind: z.enum(LEAVE_KINDS, 'Choose the kind of leave'),
    startTime: timestamp('Start time'),
    endTime: timestamp('End time'),
    details,
  })
  .refine(({ startTime, endTime }) => !(endTime <= startTime), {
    path: ['endTime'],
    message: 'End time must be after start time',
  })
  .refine(({ startTime, endTime }) => !(+endTime - +startTime > 366 * DAY), {
    path: ['endTime'],
    message: 'Leave can last a year at most',
  });

export const leaveInput = leave.safeExtend({ collegeId: optional(id()) });
export const leaveGrantInput = leave.safeExtend({
  rollNumbers: rollNumberList.min(1, 'Give at least one roll number'),
  reason,
});
export const correctionInput = z.object({ details });
export const decisionInput = z.object({
  approve: flag('Approve'),
  answer: optional(text('Answer', { max: TEXT_LIMITS.description })),
  reason,
});

export const leaveShorteningInput = z.object({ endTime: timestamp('End time'), reason });
