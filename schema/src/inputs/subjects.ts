import * as z from 'zod';
import { MAX_CREDITS, TEXT_LIMITS } from '../limits';
import { description, optional, text } from './fields';

export const subjectName = text('Subject name', { min: 2, max: TEXT_LIMITS.name });
export const subjectCode = text('Subject code', { min: 2, max: TEXT_LIMITS.code });

const creditsMessage = `Credits must be from 0 to ${MAX_CREDITS}, in whole numbers or halves`;

export const subjectInput = z.object({
  name: subjectName,
  code: subjectCode,
  description,
  credits: optional(
    z.preprocess(
      (value) => (typeof value === 'string' ? Number(value) : value),
      z
        .number(creditsMessage)
        .min(0, creditsMessage)
        .max(MAX_CREDITS, creditsMessage)
        .multipleOf(0.5, creditsMessage),
    ),
  ),
});
