import {
  type CountingRules,
  effectOf,
  type Outcome,
  type Outlook,
  outlookOf,
  percentageOf,
} from '@haazir/schema';

/** What is summed. Each is in sessions, or in periods where the college weighs by them. */
export interface Counts {
  held: number;
  present: number;
  excused: number;
  leaveAsPresent: number;
  leaveLeftOut: number;
  leaveAsAbsent: number;
  broughtTotal: number;
  broughtAttended: number;
}

export interface Figures extends Counts, Outlook {
  attendedSessions: number;
  totalSessions: number;
  percentage: number;
  /** The dates would have split the figures that were brought forward. */
  broughtForwardLeftOut: boolean;
  asOf: Date;
  /** The share of it that comes from classes that the student was moved from. */
  earlierClasses?: EarlierClass[];
}

export interface EarlierClass {
  className: string;
  attendedSessions: number;
  totalSessions: number;
}

const LEAVE_COUNTS = { present: 'leaveAsPresent', leftOut: 'leaveLeftOut', absent: 'leaveAsAbsent' } as const;

export function noCounts(): Counts {
  return {
    held: 0,
    present: 0,
    excused: 0,
    leaveAsPresent: 0,
    leaveLeftOut: 0,
    leaveAsAbsent: 0,
    broughtTotal: 0,
    broughtAttended: 0,
  };
}

// Fields are named one by one here: spreading or looping over them made a college's list several times slower.

export function figuresOf(
  counts: Counts,
  rules: CountingRules,
  asOf: Date,
  broughtForwardLeftOut = false,
): Figures {
  const {
    held,
    present,
    excused,
    leaveAsPresent,
    leaveLeftOut,
    leaveAsAbsent,
    broughtTotal,
    broughtAttended,
  } = counts;
  const attendedSessions = present + leaveAsPresent + broughtAttended;
  const totalSessions = held - excused - leaveLeftOut + broughtTotal;
  const { requiredPercentage, standing, nearRequirement, canMiss, mustAttend } = outlookOf(
    attendedSessions,
    totalSessions,
    rules,
  );
  const percentage = percentageOf(attendedSessions, totalSessions, requiredPercentage);
  return {
    held,
    present,
    excused,
    leaveAsPresent,
    leaveLeftOut,
    leaveAsAbsent,
    broughtTotal,
    broughtAttended,
    attendedSessions,
    totalSessions,
    percentage,
    requiredPercentage,
    standing,
    nearRequirement,
    canMiss,
    mustAttend,
    broughtForwardLeftOut,
    asOf,
  };
}

/** Summed attended over summed total. */
export function sumFigures(parts: Figures[], rules: CountingRules, asOf: Date): Figures {
  const sum = noCounts();
  for (const part of parts) {
    sum.held += part.held;
    sum.present += part.present;
    sum.excused += part.excused;
    sum.leaveAsPresent += part.leaveAsPresent;
    sum.leaveLeftOut += part.leaveLeftOut;
    sum.leaveAsAbsent += part.leaveAsAbsent;
    sum.broughtTotal += part.broughtTotal;
    sum.broughtAttended += part.broughtAttended;
  }
  return figuresOf(
    sum,
    rules,
    asOf,
    parts.some((part) => part.broughtForwardLeftOut),
  );
}

export interface Sum {
  outcome: Exclude<Outcome, 'absent'> | 'held';
  sum: number | null;
}

export function add(counts: Counts, { outcome, sum }: Sum, rules: CountingRules): void {
  if (outcome === 'present' || outcome === 'late') counts.present += sum ?? 0;
  else
    counts[outcome === 'held' || outcome === 'excused' ? outcome : LEAVE_COUNTS[effectOf(outcome, rules)]] +=
      sum ?? 0;
}
