export const MAX_GUARDIANS = 4;

export const GUARDIAN_MESSAGE_KINDS = ['statement', 'absence', 'letter'] as const;
export type GuardianMessageKind = (typeof GUARDIAN_MESSAGE_KINDS)[number];

export const GUARDIAN_MESSAGE_STATES = {
  waiting: 'Waiting to be mailed',
  mailed: 'Mailed',
  failed: 'Could not be mailed',
  withdrawn: 'Not sent',
  handedOn: "Passed to the college's messaging system",
  printed: 'Printed',
};
export type GuardianMessageState = keyof typeof GUARDIAN_MESSAGE_STATES;

/** What a shortage letter may name, in braces. */
export const LETTER_VARIABLES = [
  'guardian',
  'student',
  'roll',
  'section',
  'subjects',
  'percentage',
  'required',
  'date',
] as const;

export const DEFAULT_LETTER = `Dear {guardian},

As of {date}, the attendance of {student} ({roll}) is short of what the college requires in {subjects}. Each subject is shown below.

A shortage can keep a student from sitting an examination. Please speak with them, and meet their class adviser soon.`;
