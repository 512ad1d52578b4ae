import { MARK_STATUSES } from './statuses';

/** Where leave overlaps, the kind that comes first here wins. */
export const LEAVE_KINDS = ['duty', 'medical', 'personal'] as const;
export type LeaveKind = (typeof LEAVE_KINDS)[number];

/** What became of one student at one session. */
export const OUTCOMES = [...MARK_STATUSES, ...LEAVE_KINDS] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const OUTCOME_NAMES: Record<Outcome, [letter: string, label: string]> = {
  present: ['P', 'Present'],
  late: ['L', 'Late'],
  absent: ['A', 'Absent'],
  excused: ['E', 'Excused'],
  duty: ['DL', 'Duty leave'],
  medical: ['ML', 'Medical leave'],
  personal: ['PL', 'Personal leave'],
};

export const OUTCOME_KEY = `${OUTCOMES.map((outcome) => OUTCOME_NAMES[outcome].join(': ')).join('. ')}. No letter: not counted for this student.`;

export const EFFECTS = ['present', 'leftOut', 'absent'] as const;
export type Effect = (typeof EFFECTS)[number];
export const EFFECT_LABELS: Record<Effect, string> = {
  present: 'counts as present',
  leftOut: 'is not counted',
  absent: 'stays absent',
};

/** Which figure a student is below requirement in. Whoever is so overall is so in some subject too. */
export const SHORTFALLS = ['overall', 'subject'] as const;
export type Shortfall = (typeof SHORTFALLS)[number];

export const SHORTAGE_ORDERS = ['rollNumber', 'name', 'overall', 'subject'] as const;

export const COUNT_STARTS = ['class', 'enrollment'] as const;
export type CountStart = (typeof COUNT_STARTS)[number];

export interface CountingRules extends Record<`${LeaveKind}Leave`, Effect> {
  requiredPercentage: number;
  condonablePercentage: number;
  countStart: CountStart;
  weighByPeriods: boolean;
}

/** Those of a new college, and of a class that has none. */
export const DEFAULT_RULES: CountingRules = {
  requiredPercentage: 75,
  condonablePercentage: 65,
  countStart: 'class',
  weighByPeriods: false,
  dutyLeave: 'present',
  medicalLeave: 'leftOut',
  personalLeave: 'absent',
};

/** Just the rules, of anything that has them. */
export function rulesIn(holder: CountingRules): CountingRules {
  const {
    requiredPercentage,
    condonablePercentage,
    countStart,
    weighByPeriods,
    dutyLeave,
    medicalLeave,
    personalLeave,
  } = holder;
  return {
    requiredPercentage,
    condonablePercentage,
    countStart,
    weighByPeriods,
    dutyLeave,
    medicalLeave,
    personalLeave,
  };
}

export function effectOf(outcome: Outcome, rules: CountingRules): Effect {
  if (outcome === 'present' || outcome === 'late') return 'present';
  if (outcome === 'excused') return 'leftOut';
  return outcome === 'absent' ? 'absent' : rules[`${outcome}Leave`];
}

/** The rules in sentences, for screens, prints and workbooks alike. */
export function describeRules(rules: CountingRules): string {
  return [
    `${rules.requiredPercentage}% is required, and a shortage is condonable from ${rules.condonablePercentage}%.`,
    `Counting starts with the ${rules.countStart === 'class' ? 'class' : 'enrolment'}, and each ${rules.weighByPeriods ? 'period' : 'session'} counts once.`,
    ...LEAVE_KINDS.map((kind) => `${OUTCOME_NAMES[kind][1]} ${EFFECT_LABELS[effectOf(kind, rules)]}.`),
  ].join(' ');
}

export const LOCKED_DAY = 'This day is locked. Only an admin can change it, with a reason.';

export const BROUGHT_FORWARD_LEFT_OUT =
  'Figures brought forward are left out, because these dates would split them.';

/** Such as "Includes 8/10 from Physics (Section A)." Empty for a student who has not been moved. */
export function describeEarlierClasses(
  classes: { className: string; attendedSessions: number; totalSessions: number }[] = [],
): string {
  return classes
    .map((each) => `Includes ${each.attendedSessions}/${each.totalSessions} from ${each.className}.`)
    .join(' ');
}
