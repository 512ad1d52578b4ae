import * as z from 'zod';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, TEXT_LIMITS } from '../limits';

// PostgreSQL cannot store NUL, and half a surrogate pair would silently become another character.
const UNSTORABLE = /\0|\p{Surrogate}/u;
const VISIBLE = /[^\s\u200B-\u200F\u2060]/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const NO_SUCH_ID = '00000000-0000-0000-0000-000000000000';

export function isStorable(value: string): boolean {
  return !UNSTORABLE.test(value);
}

function isBlank(value: unknown): boolean {
  return value === null || value === undefined || (typeof value === 'string' && value.trim() === '');
}

/** A field that may be left out, sent as null or sent empty. */
export function optional<Rule extends z.ZodType>(rule: Rule) {
  return z.preprocess((value) => (isBlank(value) ? undefined : value), rule.optional());
}

interface TextBounds {
  min?: number;
  max: number;
  /** Where the length messages name the field differently from "is required". */
  shortLabel?: string;
  keepSpaces?: boolean;
}

export function text(label: string, { min = 1, max, shortLabel = label, keepSpaces = false }: TextBounds) {
  const required = `${label} is required`;
  const string = z.string({ error: ({ input }) => (isBlank(input) ? required : `${label} must be text`) });
  return (keepSpaces ? string : string.trim())
    .regex(keepSpaces ? /./s : VISIBLE, required)
    .min(min, `${shortLabel} must be at least ${min} characters`)
    .max(max, `${shortLabel} must be at most ${max} characters`)
    .refine(isStorable, `${shortLabel} contains a character that cannot be stored`);
}

/** It may come as text, from a form, a query string or a sheet. */
export function wholeNumber(
  label: string,
  min: number,
  max: number,
  message = `${label} must be a whole number from ${min} to ${max}`,
) {
  return z.preprocess(
    (value) => (typeof value === 'string' && value.trim() ? Number(value) : value),
    z.int(message).min(min, message).max(max, message),
  );
}

export function flag(label: string) {
  return z.boolean({ error: `${label} must be true or false` });
}

/** A flag that may come as text, in a query string. */
export function queryFlag(label: string) {
  return z.preprocess(
    (value) => (value === 'true' || value === 'false' ? value === 'true' : value),
    flag(label),
  );
}

/** A malformed id becomes one that matches nothing, so it is answered like any other unknown id. */
export function id(missing = 'An id is required') {
  return z
    .custom<unknown>((value) => !isBlank(value), missing)
    .transform((value) => (typeof value === 'string' && UUID.test(value) ? value.toLowerCase() : NO_SUCH_ID));
}

export const description = optional(text('Description', { max: TEXT_LIMITS.description }));

/** Kept in the audit trail. From an admin, it also overrides a lock. */
export const reason = optional(text('Reason', { max: TEXT_LIMITS.description }));

export const noInput = z.object({});
export const idInput = z.object({ id: id() });
export const overridableInput = idInput.extend({ reason });
export const idsInput = z.object({ ids: z.array(id()) });

const pageSizeMessage = `first must be between 1 and ${MAX_PAGE_SIZE}`;

/** One page of a list. Without `first`, which only REST leaves out, the list is whole. */
export const pageInput = z.object({
  first: z
    .int(pageSizeMessage)
    .min(1, pageSizeMessage)
    .max(MAX_PAGE_SIZE, pageSizeMessage)
    .nullable()
    .transform((first) => first ?? DEFAULT_PAGE_SIZE)
    .optional(),
  after: optional(z.string()),
});

export const searchInput = pageInput.extend({
  search: optional(text('Search', { max: TEXT_LIMITS.email })),
});

export function searchText(label: string) {
  return optional(text(label, { max: TEXT_LIMITS.email }));
}
