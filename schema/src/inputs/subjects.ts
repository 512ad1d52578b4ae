import * as z from 'zod';
import { TEXT_LIMITS } from '../limits';
import { description, optional, text } from './fields';

export const subjectName = text('Subject name', { min: 2, max: TEXT_LIMITS.name });
export const subjectCode = text('Subject code', { min: 2, max: TEXT_LIMITS.code });

const creditsMessage = 'Credits must be a whole number from 1 to 5';

export const subjectInput = z.object({
  name: subjectName,
  code: subjectCode,
  description,
  credits: optional(
    z.preprocess(
      (value) => (typeof value === 'string' ? Number(value) : value),
      z.int(creditsMessage).min(1, creditsMessage).max(5, creditsMessage),
    ),
  ),
});
