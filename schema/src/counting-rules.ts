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

/** Which figure a student is below requirement in. */
export const SHORTFALLS = ['overall', 'subject', 'either'] as const;
export type Shortfall = (typeof SHORTFALLS)[number];

export const SHORTAGE_ORDERS = ['rollNumber', 'name', 'overall', 'subject'] as const;

export const COUNT_STARTS = ['class', 'enrollment'] as const;
export type CountStart = (typeof COUNT_STARTS)[number];

/** Rules that only some colleges have, each as it is when off. */
export const FURTHER_RULES_OFF = {
  overallPercentage: 0,
  /** At 0, as far below the overall requirement as a subject's is. */
  overallCondonablePercentage: 0,
  practicalsApart: false,
  dutyLeaveCap: 0,
  roundsBeforeComparing: false,
  countsHalfDays: false,
  afternoonStarts: '12:30',
  latesPerAbsence: 0,
  condonationCap: 0,
  markSlabs: '',
};

export interface CountingRules
  extends Record<`${LeaveKind}Leave`, Effect>, Partial<typeof FURTHER_RULES_OFF> {
  requiredPercentage: number;
  condonablePercentage: number;
  countStart: CountStart;
  weighByPeriods: boolean;
}

/** Those of a new college, and of a class that has none. */
export const DEFAULT_RULES: Required<CountingRules> = {
  ...FURTHER_RULES_OFF,
  requiredPercentage: 75,
  condonablePercentage: 65,
  countStart: 'class',
  weighByPeriods: false,
  dutyLeave: 'present',
  medicalLeave: 'leftOut',
  personalLeave: 'absent',
};

/** Just the rules, of anything that has them. */
export function rulesIn(holder: CountingRules): Required<CountingRules> {
  const rules = Object.entries(DEFAULT_RULES).map(([name, usual]) => [
    name,
    holder[name as keyof CountingRules] ?? usual,
  ]);
  return Object.fromEntries(rules) as Required<CountingRules>;
}

/** Those that judge all subjects together. Internal marks are a subject's. */
export function overallRules(rules: CountingRules): CountingRules {
  const {
    overallPercentage,
    overallCondonablePercentage,
    requiredPercentage,
    condonablePercentage,
    markSlabs,
  } = rules;
  if (!overallPercentage) return markSlabs ? { ...rulesIn(rules), markSlabs: '' } : rules;
  return {
    ...rulesIn(rules),
    markSlabs: '',
    requiredPercentage: overallPercentage,
    condonablePercentage:
      overallCondonablePercentage ||
      Math.max(0, overallPercentage - requiredPercentage + condonablePercentage),
  };
}

export function effectOf(outcome: Outcome, rules: CountingRules): Effect {
  if (outcome === 'present' || outcome === 'late') return 'present';
  if (outcome === 'excused') return 'leftOut';
  return outcome === 'absent' ? 'absent' : rules[`${outcome}Leave`];
}

/** The rules in sentences, for screens, prints and workbooks alike. */
export function describeRules(rules: CountingRules): string {
  const { overallPercentage, dutyLeaveCap, latesPerAbsence, condonationCap, markSlabs } = rules;
  return [
    `${rules.requiredPercentage}% is required${overallPercentage ? ' in each subject' : ''}, and a shortage is condonable from ${rules.condonablePercentage}%.`,
    overallPercentage &&
      `Overall, ${overallPercentage}% is required, condonable from ${overallRules(rules).condonablePercentage}%.`,
    `Counting starts with the ${rules.countStart === 'class' ? 'class' : 'enrolment'}, and each ${rules.weighByPeriods ? 'period' : 'session'} counts once.`,
    ...LEAVE_KINDS.map((kind) => `${OUTCOME_NAMES[kind][1]} ${EFFECT_LABELS[effectOf(kind, rules)]}.`),
    dutyLeaveCap && `In each class, duty leave beyond ${dutyLeaveCap} stays absent.`,
    latesPerAbsence && `In each class, every ${latesPerAbsence} lates count as one absence.`,
    rules.practicalsApart && 'Theory and practical are judged apart.',
    rules.roundsBeforeComparing &&
      'A percentage is rounded to the nearest whole number before it is compared.',
    rules.countsHalfDays &&
      `The overall figure is in half-days, with the afternoon from ${rules.afternoonStarts}: missing any session misses its half-day, and ${latesPerAbsence || dutyLeaveCap ? 'the limits in each class and ' : ''}figures brought forward count only in subjects.`,
    condonationCap && `Condonations for one student: at most ${condonationCap}.`,
    markSlabs && `Internal marks: ${markSlabs.replace(/(\d+)=([\d.]+)/g, '$2 from $1%')}.`,
  ]
    .filter(Boolean)
    .join(' ');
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
