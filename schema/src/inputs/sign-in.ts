import * as z from 'zod';
import { TEXT_LIMITS } from '../limits';
import { flag, optional, text, wholeNumber } from './fields';

export const secondFactorCode = text('Code', { max: 64 });

/** A passkey's answer, as the JSON that the browser gives. */
export const passkeyAnswer = text('Passkey', { max: 20_000 });

/** One of the two proves a second factor. */
export const secondFactorInput = z.object({
  code: optional(secondFactorCode),
  passkey: optional(passkeyAnswer),
});

export const authenticatorInput = z.object({
  key: z.string('The key is missing').regex(/^[A-Z2-7]{32}$/, 'The key is not one that Haazir gave'),
  code: secondFactorCode,
});

export const signInRulesInput = z.object({
  ssoRequired: flag('Require single sign-on'),
  secondFactorRequired: flag('Require a second factor'),
  staffPasswordLength: optional(wholeNumber('Shortest password', 6, TEXT_LIMITS.password / 2)),
  holdsDoubtfulMarks: flag('Hold marks'),
});
