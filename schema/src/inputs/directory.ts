import * as z from 'zod';
import { MAX_MARKS, TEXT_LIMITS } from '../limits';
import { USER_STATUSES } from '../statuses';
import { email, fullName, memberRole, password } from './accounts';
import { flag, id, optional, text, wholeNumber } from './fields';

const batchMessage = 'Batch must be an intake year, such as 2030';

/** Where someone sits in the college. */
export const placementInput = z.object({
  department: optional(text('Department', { max: TEXT_LIMITS.name })),
  batch: optional(wholeNumber('Batch', 1900, 2999, batchMessage)),
  section: optional(text('Section', { max: TEXT_LIMITS.name })),
  group: optional(text('Lab group', { max: TEXT_LIMITS.code })),
});

export const rollNumber = text('Roll number', { max: TEXT_LIMITS.code });

export const personInput = placementInput.extend({ name: fullName, email, rollNumber: optional(rollNumber) });

export const memberInput = personInput.extend({
  password,
  role: memberRole,
  teaching: optional(flag('Teaching')),
});

/** Some of a college's professors and students. With nothing given, all of them. */
export const userFilterInput = placementInput.extend({
  ids: optional(z.array(id()).max(MAX_MARKS)),
  search: optional(text('Search', { max: TEXT_LIMITS.email })),
  role: optional(memberRole),
  teaching: optional(flag('Teaching')),
  status: optional(z.enum(USER_STATUSES)),
});

export type UserFilter = z.output<typeof userFilterInput>;
