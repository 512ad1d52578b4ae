import * as z from 'zod';
import { MAX_MARKS, TEXT_LIMITS } from '../limits';
import { day } from './attendance';
import { collegeName } from './colleges';
import { flag, id, optional, queryFlag, searchText, text } from './fields';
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
  termId: optional(id()),
  autoApprove: optional(autoApprove),
});

export const autoApproveInput = z.object({ autoApprove });

export const joinInput = z.object({
  joinCode: z.preprocess(
    (value) => (typeof value === 'string' ? value.replace(/\s/g, '').toUpperCase() : value),
    text('Join code', { min: 4, max: TEXT_LIMITS.joinCode }),
  ),
});

export const classFilterInput = z.object({
  ids: optional(z.array(id()).max(MAX_MARKS)),
  search: searchText('Search'),
  createdThrough: day('The day'),
  archived: optional(queryFlag('archived')),
  idle: optional(flag('idle')),
  termId: optional(id()),
  department: searchText('Department'),
});

export type ClassFilter = z.output<typeof classFilterInput>;
