import {
  type CountingRules,
  type DateRange,
  DAY,
  DEFAULT_RULES,
  indiaDay,
  startOfIndiaDay,
  startOfNextIndiaDay,
} from '@haazir/schema';
import { College } from '../../db/entities/college';
import { execute, type Sql, sql } from '../../db/sql';
import { byId } from '../core/by-id';
import type { Context } from '../core/context';
import { add, type Counts, type Figures, figuresOf, noCounts, type Sum, sumFigures } from './figures';
import { countedEnrollments, sumsByStudent, sumsByWeek } from './places';

/** The moment that figures over these dates are true for. */
export function asOfRange({ to }: DateRange, now: Date): Date {
  return to ? new Date(Math.min(+now, +startOfNextIndiaDay(to) - 1)) : now;
}

/** The last day that figures brought forward cover. */
export function broughtDay(until: Date | null): string | null {
  return until && indiaDay(+until - 1);
}

/** Whether the dates reach figures that were brought forward until this moment, and whether they would split them. */
export function broughtWithin({ from, to }: DateRange): (until: Date) => 'none' | 'whole' | 'split' {
  const [start, end] = [from && startOfIndiaDay(from), to && startOfNextIndiaDay(to)];
  // Nobody knows on which days those sessions fell, so they count whole or not at all.
  return (until) => (start && start >= until ? 'none' : start || (end && end < until) ? 'split' : 'whole');
}

export interface Tallied {
  id: string;
  classId: string;
  studentId: string;
  figures: Figures;
}

interface Counted extends Omit<Tallied, 'figures'>, Pick<Counts, 'broughtTotal' | 'broughtAttended'> {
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
  const [rows, sums] = await Promise.all([
    execute<Counted>(
      em,
      sql`select id, class_id as "classId", student_id as "studentId", college_id as "collegeId", brought_until as "broughtUntil",
        brought_total as "broughtTotal", brought_attended as "broughtAttended" from ${countedEnrollments(which)} e`,
    ),
    execute<Sum & { classId: string; studentId: string | null }>(em, sumsByStudent(which, range, now)),
  ]);
  const sumsOf = new Map<string, Map<string | null, Sum[]>>();
  for (const sum of sums) {
    const ofClass = sumsOf.get(sum.classId) ?? new Map<string | null, Sum[]>();
    if (ofClass.size === 0) sumsOf.set(sum.classId, ofClass);
    if (!ofClass.get(sum.studentId)?.push(sum)) ofClass.set(sum.studentId, [sum]);
  }
  // One by one, because there is nearly always just one, and the request has read it already.
  const colleges = new Map<string | null, CountingRules>();
  for (const { collegeId } of rows)
    if (collegeId && !colleges.has(collegeId))
      colleges.set(collegeId, await em.findOneOrFail(College, collegeId));
  const reachOf = broughtWithin(range);
  const asOf = asOfRange(range, now);

  return rows.map((row) => {
    const { id, classId, studentId, collegeId, broughtUntil, broughtTotal, broughtAttended } = row;
    const rules = colleges.get(collegeId) ?? DEFAULT_RULES;
    const counts = noCounts();
    const ofClass = sumsOf.get(classId);
    for (const sum of ofClass?.get(null) ?? []) add(counts, sum, rules);
    for (const sum of ofClass?.get(studentId) ?? []) add(counts, sum, rules);
    const brought = broughtUntil && broughtTotal > 0 ? reachOf(broughtUntil) : 'none';
    if (brought === 'whole') Object.assign(counts, { broughtTotal, broughtAttended });
    return { id, classId, studentId, figures: figuresOf(counts, rules, asOf, brought === 'split') };
  });
}

type Tally = (enrollmentId: string) => Figures;

/** The same, to look up. An enrolment that is not approved has 0 of 0. */
export async function tally(context: Context, which: Sql, range: DateRange = {}): Promise<Tally> {
  const tallied = byId(await tallyEach(context, which, range));
  return (enrollmentId) =>
    tallied.get(enrollmentId)?.figures ?? sumFigures([], DEFAULT_RULES, context.clock.now());
}

/** The enrolments' places added up week by week, from `from`, which should be a Monday. Weeks with none are left out. */
export async function tallyWeeks({ em, clock }: Context, which: Sql, from: string, rules: CountingRules) {
  const now = clock.now();
  const weeks = new Map<number, Counts>();
  for (const sum of await execute<Sum & { week: Date }>(em, sumsByWeek(which, from, now))) {
    const counts = weeks.get(+sum.week) ?? noCounts();
    weeks.set(+sum.week, counts);
    add(counts, sum, rules);
  }
  return [...weeks]
    .filter(([, { held }]) => held > 0)
    .map(([start, counts]) => ({
      weekOf: indiaDay(start),
      figures: figuresOf(counts, rules, new Date(Math.min(+now, start + 7 * DAY - 1))),
    }));
}
