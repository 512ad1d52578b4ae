import * as z from 'zod';
import { TEXT_LIMITS } from '../limits';
import { description, optional, text, wholeNumber } from './fields';

export const subjectName = text('Subject name', { min: 2, max: TEXT_LIMITS.name });
export const subjectCode = text('Subject code', { min: 2, max: TEXT_LIMITS.code });

export const subjectInput = z.object({
  name: subjectName,
  code: subjectCode,
  description,
  credits: optional(wholeNumber('Credits', 1, 5)),
});
