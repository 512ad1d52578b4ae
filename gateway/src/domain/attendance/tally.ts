import {
  type CountingRules,
  type DateRange,
  DAY,
  DEFAULT_RULES,
  effectOf,
  indiaDay,
  LEAVE_KINDS,
  type Outcome,
  type Outlook,
  outlookOf,
  percentageOf,
  startOfIndiaDay,
  startOfNextIndiaDay,
} from '@haazir/schema';
import { College } from '../../db/entities/college';
import { execute, type Sql, sql } from '../../db/sql';
import { byId } from '../core/by-id';
import type { Context } from '../core/context';
import { countedEnrollments, countsFor, outcomes, seats, weight } from './counting';

/** What is summed. Each is in sessions, or in periods where the college weighs by them. */
interface Counts {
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
}

const NOTHING: Counts = {
  held: 0,
  present: 0,
  excused: 0,
  leaveAsPresent: 0,
  leaveLeftOut: 0,
  leaveAsAbsent: 0,
  broughtTotal: 0,
  broughtAttended: 0,
};
const COUNTS = Object.keys(NOTHING) as (keyof Counts)[];
const LEAVE_COUNTS = { present: 'leaveAsPresent', leftOut: 'leaveLeftOut', absent: 'leaveAsAbsent' } as const;

function figuresOf(counts: Counts, rules: CountingRules, asOf: Date, broughtForwardLeftOut = false): Figures {
  const attendedSessions = counts.present + counts.leaveAsPresent + counts.broughtAttended;
  const totalSessions = counts.held - counts.excused - counts.leaveLeftOut + counts.broughtTotal;
  const percentage = percentageOf(attendedSessions, totalSessions, rules.requiredPercentage);
  return Object.assign(counts, outlookOf(attendedSessions, totalSessions, rules), {
    attendedSessions,
    totalSessions,
    percentage,
    broughtForwardLeftOut,
    asOf,
  });
}

/** Summed attended over summed total. */
export function sumFigures(parts: Figures[], rules: CountingRules, asOf: Date): Figures {
  const sum = { ...NOTHING };
  for (const part of parts) for (const count of COUNTS) sum[count] += part[count];
  return figuresOf(
    sum,
    rules,
    asOf,
    parts.some((part) => part.broughtForwardLeftOut),
  );
}

/** The moment that figures over these dates are true for. */
export function asOfRange({ to }: DateRange, now: Date): Date {
  return to ? new Date(Math.min(+now, +startOfNextIndiaDay(to) - 1)) : now;
}

/** The last day that figures brought forward cover. */
export function broughtDay(until: Date | null): string | null {
  return until && indiaDay(+until - 1);
}

interface Sums {
  held: number;
  byOutcome: Partial<Record<Outcome, number>> | null;
}

function countsOf({ held, byOutcome }: Sums, rules: CountingRules): Counts {
  const { present = 0, late = 0, excused = 0 } = byOutcome ?? {};
  const counts = { ...NOTHING, held, present: present + late, excused };
  for (const kind of LEAVE_KINDS) counts[LEAVE_COUNTS[effectOf(kind, rules)]] += byOutcome?.[kind] ?? 0;
  return counts;
}

function sumsBy(key: Sql, source: Sql): Sql {
  return sql`(select key, json_object_agg(outcome, sum) as outcomes
    from (select ${key} as key, outcome, sum(weight) from ${source} o group by 1, 2) sums group by key)`;
}

export interface Tallied {
  id: string;
  classId: string;
  studentId: string;
  figures: Figures;
}

interface EnrollmentSums
  extends Sums, Omit<Tallied, 'figures'>, Pick<Counts, 'broughtTotal' | 'broughtAttended'> {
  collegeId: string | null;
  broughtUntil: Date | null;
}

/** The figures of each approved enrolment `e` that meets the condition. */
export async function tallyEach(
  { em, clock }: Context,
  which: Sql,
  range: DateRange = {},
): Promise<Tallied[]> {
  const now = clock.now();
  const rows = await execute<EnrollmentSums>(
    em,
    sql`
      with counted as ${countedEnrollments(which)},
      held as (
        select e.class_id, weighed, starts_from, joined, sum(${weight})::int
        from (select distinct class_id, weighed, starts_from, joined from counted) e
        join attendance_session s on ${countsFor(range, now)} group by 1, 2, 3, 4)
      select id, class_id as "classId", student_id as "studentId", college_id as "collegeId", brought_until as "broughtUntil",
        brought_total as "broughtTotal", brought_attended as "broughtAttended", coalesce(held.sum, 0) as held, outcomes as "byOutcome"
      from counted left join held using (class_id, weighed, starts_from, joined)
      left join ${sumsBy(sql`enrollment_id`, outcomes(which, range, now))} sums on key = id`,
  );
  const colleges = byId(
    await em.find(College, [...new Set(rows.flatMap(({ collegeId }) => collegeId ?? []))]),
  );
  const [from, until] = [
    range.from && startOfIndiaDay(range.from),
    range.to && startOfNextIndiaDay(range.to),
  ];
  const asOf = asOfRange(range, now);

  return rows.map((row) => {
    const { id, classId, studentId, collegeId, broughtUntil, broughtTotal, broughtAttended } = row;
    const rules = colleges.get(collegeId ?? '') ?? DEFAULT_RULES;
    const counts = countsOf(row, rules);
    // Nobody knows on which days those sessions fell, so they count whole or not at all.
    const isReached = broughtUntil !== null && broughtTotal > 0 && !(from && from >= broughtUntil);
    const isSplit = isReached && Boolean(from || (until && until < broughtUntil));
    if (isReached && !isSplit) Object.assign(counts, { broughtTotal, broughtAttended });
    return { id, classId, studentId, figures: figuresOf(counts, rules, asOf, isSplit) };
  });
}

export type Tally = (enrollmentId: string) => Figures;

/** The same, to look up. An enrolment that is not approved has 0 of 0. */
export async function tally(context: Context, which: Sql, range: DateRange = {}): Promise<Tally> {
  const tallied = byId(await tallyEach(context, which, range));
  return (enrollmentId) =>
    tallied.get(enrollmentId)?.figures ?? sumFigures([], DEFAULT_RULES, context.clock.now());
}

/** The enrolments' places added up week by week, from `from`, which should be a Monday. Weeks with none are left out. */
export async function tallyWeeks({ em, clock }: Context, which: Sql, from: string, rules: CountingRules) {
  const now = clock.now();
  const start = startOfIndiaDay(from);
  const week = sql`date_bin('7 days', start_time, ${start})`;
  const rows = await execute<Sums & { key: Date }>(
    em,
    sql`
      select key, held, outcomes as "byOutcome"
      from (select ${week} as key, sum(weight)::int as held from ${seats(which, { from }, now)} seat group by 1) weeks
      left join ${sumsBy(week, outcomes(which, { from }, now))} sums using (key) order by key`,
  );
  return rows.map((row) => ({
    weekOf: indiaDay(row.key),
    figures: figuresOf(countsOf(row, rules), rules, new Date(Math.min(+now, +row.key + 7 * DAY - 1))),
  }));
}
