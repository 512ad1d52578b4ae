import * as z from 'zod';
import { qrInput, studentIds } from './attendance';
import { flag, id, optional, text } from './fields';
import { periods, timestamp } from './sessions';

export const rollInput = z.object({
  key: z.guid('Key must be a UUID').toLowerCase(),
  classId: id(),
  lectureId: optional(text('Lecture', { max: 64 })),
  startTime: timestamp('Start time'),
  endTime: timestamp('End time'),
  periods: optional(periods),
  absentStudentIds: studentIds,
  lateStudentIds: optional(studentIds),
  excusedStudentIds: optional(studentIds),
  presentStudentIds: optional(studentIds),
  calledStudentIds: optional(studentIds),
  amends: optional(flag('Amends')),
});

export const keptScanInput = qrInput.pick({ qrToken: true }).extend({ scannedAt: timestamp('Scanned at') });
