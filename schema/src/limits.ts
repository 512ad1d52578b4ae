export const SECOND = 1000;
export const MINUTE = 60_000;
export const HOUR = 3_600_000;
export const DAY = 86_400_000;

export const TEXT_LIMITS = {
  name: 120,
  code: 32,
  email: 254,
  description: 1000,
  password: 128,
  joinCode: 20,
} as const;

export const PASS_CODE_LENGTH = 6;
export const MAX_PAGE_SIZE = 500;
export const DEFAULT_PAGE_SIZE = 50;
export const DEFAULT_CREDITS = 3;
export const MAX_CREDITS = 30;
export const CREDIT_CHOICES = [1, 2, 3, 4, 5] as const;

export const DEFAULT_SESSION_MINUTES = 10;
export const MAX_SESSION_HOURS = 12;
export const MAX_PERIODS = 12;
export const REOPEN_MINUTES = 15;
export const CLAIM_MINUTES = 15;
/** Taking attendance this near to a scheduled session starts that one. */
export const EARLY_START_MINUTES = 15;
/** The most students that one call can mark. */
export const MAX_MARKS = 5000;
/** Without this grace, a form that defaults to the present minute could never be submitted. */
export const START_GRACE_MINUTES = 5;
/** How many days of lectures and leave a phone keeps, to call rolls with no network. */
export const ROLL_LIST_DAYS = 7;
