import * as z from 'zod';
import { TEXT_LIMITS } from '../limits';
import { collegeName } from './colleges';
import { flag, id, optional, text } from './fields';
import { subjectCode, subjectName } from './subjects';

const autoApprove = flag('Auto-approve');

export const classInput = z.object({
  subjectName,
  subjectCode,
  collegeName,
  autoApprove: optional(autoApprove),
});

export const classAssignmentInput = z.object({
  subjectId: id('Subject is required'),
  professorId: id('Professor is required'),
  autoApprove: optional(autoApprove),
});

export const autoApproveInput = z.object({ autoApprove });

export const joinInput = z.object({
  joinCode: z.preprocess(
    (value) => (typeof value === 'string' ? value.replace(/\s/g, '').toUpperCase() : value),
    text('Join code', { min: 4, max: TEXT_LIMITS.joinCode }),
  ),
});
