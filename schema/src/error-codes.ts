/** Every way a call can fail, with the HTTP status that REST gives it. */
export const ERROR_STATUSES = {
  INVALID_INPUT: 400,
  WRONG_CREDENTIALS: 400,
  WRONG_CODE: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  ACCOUNT_DEACTIVATED: 403,
  SECOND_FACTOR_NEEDED: 403,
  VERIFICATION_NEEDED: 403,
  SSO_REQUIRED: 403,
  SSO_REFUSED: 403,
  NOT_ENROLLED: 403,
  NOT_FOUND: 404,
  ALREADY_EXISTS: 409,
  CLASS_ARCHIVED: 409,
  TERM_CLOSED: 409,
  CONFLICT: 409,
  IN_USE: 409,
  LOCKED: 409,
  APPROVAL_NEEDED: 409,
  ENROLLMENT_PENDING: 409,
  SESSION_NOT_STARTED: 409,
  SESSION_ENDED: 409,
  MARKED_BY_HAND: 409,
  MARK_HELD: 409,
  TOO_LARGE: 413,
  TOO_MANY_ATTEMPTS: 429,
  BUSY: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUSES;

const TOP_LEVEL_CODES: readonly string[] = [
  'UNAUTHENTICATED',
  'FORBIDDEN',
  'BUSY',
  'INTERNAL',
  'UNAVAILABLE',
];

/** Whether a GraphQL mutation reports this in its payload, and not among the top-level errors. */
export function isUserErrorCode(code: string): boolean {
  return !TOP_LEVEL_CODES.includes(code);
}
