export const PUBLICATION_KINDS = ['monthly', 'final'] as const;
export type PublicationKind = (typeof PUBLICATION_KINDS)[number];

export const ELIGIBILITY_LABELS = { meets: 'Meets', condoned: 'Condoned', short: 'Short' };
export type Eligibility = keyof typeof ELIGIBILITY_LABELS;

export const CONDONATION_GROUNDS = {
  medical: 'Illness',
  duty: 'Sport or college duty',
  other: 'Another ground',
};
export type CondonationGround = keyof typeof CONDONATION_GROUNDS;

export const CONDONATION_STATES = {
  applied: 'With the head',
  reviewed: 'With the exam cell',
  granted: 'Granted',
  refused: 'Refused',
};
export type CondonationState = keyof typeof CONDONATION_STATES;

/** For a monthly list that names no day. */
export const OBJECTION_DAYS = 7;

/** What stands in a subject's place for all of them together. */
export const OVERALL = 'Overall';
