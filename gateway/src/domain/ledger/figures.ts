import {
  type CountingRules,
  effectOf,
  type Outcome,
  type Outlook,
  outlookOf,
  rulesIn,
  percentageUnder,
  internalMarksOf,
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
  /** How many sessions were marked late. It is counted only where that costs something. */
  lates: number;
  latesAsAbsent: number;
  dutyLeave: number;
  /** The part of it that is beyond the cap, and so in `leaveAsAbsent`. */
  dutyLeaveOverCap: number;
}

export interface OwnRequirement {
  termId: string;
  percentage: number;
  ground: string;
}

export interface Figures extends Counts, Outlook {
  attendedSessions: number;
  totalSessions: number;
  percentage: number;
  condonablePercentage: number;
  internalMarks: number | null;
  inHalfDays: boolean;
  own: OwnRequirement | undefined;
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
    lates: 0,
    latesAsAbsent: 0,
    dutyLeave: 0,
    dutyLeaveOverCap: 0,
  };
}

// Fields are named one by one here: spreading or looping over them made a college's list several times slower.

export function figuresOf(
  counts: Counts,
  terms: CountingRules,
  asOf: Date,
  broughtForwardLeftOut = false,
  own?: OwnRequirement,
): Figures {
  const rules = own
    ? {
        ...rulesIn(terms),
        requiredPercentage: own.percentage,
        condonablePercentage: Math.min(own.percentage, terms.condonablePercentage),
      }
    : terms;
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
  const attendedSessions = present - counts.latesAsAbsent + leaveAsPresent + broughtAttended;
  const totalSessions = held - excused - leaveLeftOut + broughtTotal;
  const { requiredPercentage, standing, nearRequirement, canMiss, mustAttend } = outlookOf(
    attendedSessions,
    totalSessions,
    rules,
  );
  const percentage = percentageUnder(attendedSessions, totalSessions, rules);
  return {
    held,
    present,
    excused,
    leaveAsPresent,
    leaveLeftOut,
    leaveAsAbsent,
    broughtTotal,
    broughtAttended,
    lates: counts.lates,
    latesAsAbsent: counts.latesAsAbsent,
    dutyLeave: counts.dutyLeave,
    dutyLeaveOverCap: counts.dutyLeaveOverCap,
    attendedSessions,
    totalSessions,
    percentage,
    condonablePercentage: rules.condonablePercentage,
    internalMarks: internalMarksOf(attendedSessions, totalSessions, rules),
    inHalfDays: false,
    own,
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
export function sumFigures(
  parts: Figures[],
  rules: CountingRules,
  asOf: Date,
  own?: OwnRequirement,
): Figures {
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
    sum.lates += part.lates;
    sum.latesAsAbsent += part.latesAsAbsent;
    sum.dutyLeave += part.dutyLeave;
    sum.dutyLeaveOverCap += part.dutyLeaveOverCap;
  }
  return figuresOf(
    sum,
    rules,
    asOf,
    parts.some((part) => part.broughtForwardLeftOut),
    own,
  );
}

/** One student's figures in one class, where the limits on lates and duty leave apply. They may have been applied before. */
export function limitedFigures(
  given: Counts,
  rules: CountingRules,
  asOf: Date,
  broughtForwardLeftOut: boolean,
  own?: OwnRequirement,
): Figures {
  const { latesPerAbsence, dutyLeaveCap, dutyLeave: effect } = rules;
  if (!latesPerAbsence && !dutyLeaveCap) return figuresOf(given, rules, asOf, broughtForwardLeftOut, own);
  const counts = { ...given, latesAsAbsent: latesPerAbsence ? Math.floor(given.lates / latesPerAbsence) : 0 };
  counts.dutyLeaveOverCap =
    dutyLeaveCap && effect !== 'absent' ? Math.max(0, given.dutyLeave - dutyLeaveCap) : 0;
  const more = counts.dutyLeaveOverCap - given.dutyLeaveOverCap;
  counts[LEAVE_COUNTS[effect]] -= more;
  counts.leaveAsAbsent += more;
  return figuresOf(counts, rules, asOf, broughtForwardLeftOut, own);
}

export interface Sum {
  outcome: Exclude<Outcome, 'absent'> | 'held' | 'lates';
  sum: number | null;
}

export function add(counts: Counts, { outcome, sum }: Sum, rules: CountingRules): void {
  if (outcome === 'duty') counts.dutyLeave += sum ?? 0;
  if (outcome === 'present' || outcome === 'late') counts.present += sum ?? 0;
  else
    counts[
      outcome === 'held' || outcome === 'excused' || outcome === 'lates'
        ? outcome
        : LEAVE_COUNTS[effectOf(outcome, rules)]
    ] += sum ?? 0;
}
