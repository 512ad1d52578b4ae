import * as z from 'zod';
import { TEXT_LIMITS } from '../limits';
import { ROLES } from '../roles';
import { collegeName } from './colleges';
import { flag, id, optional, text } from './fields';
import { secondFactorInput } from './sign-in';

export const email = text('Email', { max: TEXT_LIMITS.email })
  .regex(/^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/, 'Please enter a valid email address')
  .transform((address) => address.toLowerCase());
export const password = text('Password', { min: 6, max: TEXT_LIMITS.password, keepSpaces: true });
export const fullName = text('Full name', { min: 2, max: TEXT_LIMITS.name, shortLabel: 'Name' });

export const logInInput = z.object({ email, password });

export const logInWithFactorInput = logInInput.extend(secondFactorInput.shape);

export const registerInput = z
  .object({
    name: fullName,
    email,
    password,
    role: z.enum(ROLES, 'Please select a role'),
    collegeName: optional(collegeName),
    collegeId: optional(id()),
  })
  .refine((input) => input.role !== 'college_admin' || input.collegeName !== undefined, {
    path: ['collegeName'],
    message: 'College name is required',
    // Also when other fields are wrong, so that a form shows everything at once.
    when: ({ value }) => typeof value === 'object' && value !== null,
  });

export const memberRole = z.enum(['student', 'professor'], {
  error: ({ input }) => (input ? 'Role must be student or professor' : 'Please select a role'),
});

export const apiTokenInput = z.object({
  name: text('Token name', { max: TEXT_LIMITS.name }),
  readOnly: flag('Read-only'),
});

export const nameInput = z.object({ name: fullName });

export const passwordChangeInput = z.object({
  currentPassword: text('Current password', { max: TEXT_LIMITS.password, keepSpaces: true }),
  password,
});

export const forgottenPasswordInput = z.object({ email });

export const linkInput = z.object({ secret: z.string('The link is incomplete') });

export const newPasswordInput = linkInput.extend({ password, ...secondFactorInput.shape });
