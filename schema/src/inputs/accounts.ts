import * as z from 'zod';
import { TEXT_LIMITS } from '../limits';
import { ROLES } from '../roles';
import { collegeName } from './colleges';
import { flag, id, optional, text } from './fields';

const email = text('Email', { max: TEXT_LIMITS.email })
  .regex(/^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/, 'Please enter a valid email address')
  .transform((address) => address.toLowerCase());
const password = text('Password', { min: 6, max: TEXT_LIMITS.password, keepSpaces: true });
const name = text('Full name', { min: 2, max: TEXT_LIMITS.name, shortLabel: 'Name' });

export const logInInput = z.object({ email, password });

export const registerInput = z
  .object({
    name,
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

export const memberInput = z.object({ name, email, password, role: memberRole });

export const apiTokenInput = z.object({
  name: text('Token name', { max: TEXT_LIMITS.name }),
  readOnly: flag('Read-only'),
});
