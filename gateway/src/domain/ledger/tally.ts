import {
  className,
  type CountingRules,
  type DateRange,
  DAY,
  DEFAULT_RULES,
  indiaDay,
  startOfIndiaDay,
  startOfNextIndiaDay,
} from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { Term } from '../../db/entities/term';
import { execute, type Sql, sql } from '../../db/sql';
import { byId } from '../core/by-id';
import type { Context } from '../core/context';
import { add, type Counts, type Figures, figuresOf, noCounts, type Sum, sumFigures } from './figures';
import { countedEnrollments, sumsByStudent, sumsByWeek } from './places';
import { rulesOf } from './rules';
import { endOfSpans, isStillListed } from './spans';

/** The moment that figures over these dates are true for. */
export function asOfRange({ to }: DateRange, now: Date, term?: Term | null): Date {
  const latest = term?.closedAt ?? now;
  return to ? new Date(Math.min(+latest, +startOfNextIndiaDay(to) - 1)) : latest;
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
  term: Term | undefined;
  /** When the student was moved out, or left. */
  endedAt: Date | null;
  /** The enrolment whose figures include these. */
  movedToId: string | null;
  /** Whether any session of its own class counts. */
  hasPlaces: boolean;
  figures: Figures;
}

interface Counted
  extends Omit<Tallied, 'figures' | 'term' | 'hasPlaces'>, Pick<Counts, 'broughtTotal' | 'broughtAttended'> {
  termId: string | null;
  broughtUntil: Date | null;
  wasMoved: boolean;
}

/** Each enrolment's figures from its own class alone. */
async function tallyApart({ em }: Context, which: Sql, range: DateRange, now: Date) {
  const [rows, sums] = await Promise.all([
    execute<Counted>(
      em,
      sql`select id, class_id as "classId", student_id as "studentId", term_id as "termId", brought_until as "broughtUntil",
        brought_total as "broughtTotal", brought_attended as "broughtAttended", ${endOfSpans} as "endedAt",
        moved_to_id as "movedToId", moved_at is not null as "wasMoved" from ${countedEnrollments(which)} e`,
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
  const terms = new Map<string | null, { term?: Term; asOf: Date }>();
  for (const { termId } of rows) {
    if (terms.has(termId)) continue;
    const term = termId ? await em.findOneOrFail(Term, termId) : undefined;
    terms.set(termId, { term, asOf: asOfRange(range, now, term) });
  }
  const reachOf = broughtWithin(range);

  return rows.map((row) => {
    const {
      id,
      classId,
      studentId,
      endedAt,
      movedToId,
      wasMoved,
      broughtUntil,
      broughtTotal,
      broughtAttended,
    } = row;
    const { term, asOf = now } = terms.get(row.termId) ?? {};
    const rules = term ?? DEFAULT_RULES;
    const counts = noCounts();
    const ofClass = sumsOf.get(classId);
    for (const sum of ofClass?.get(null) ?? []) add(counts, sum, rules);
    for (const sum of ofClass?.get(studentId) ?? []) add(counts, sum, rules);
    const brought = broughtUntil && broughtTotal > 0 ? reachOf(broughtUntil) : 'none';
    if (brought === 'whole') Object.assign(counts, { broughtTotal, broughtAttended });
    const figures = figuresOf(counts, rules, asOf, brought === 'split');
    return {
      id,
      classId,
      studentId,
      term,
      endedAt,
      movedToId,
      wasMoved,
      hasPlaces: counts.held > 0,
      figures,
    };
  });
}

/** The figures of each enrolment `e` that meets the condition, with those of the classes that the student was moved from. */
export async function tallyEach(context: Context, which: Sql, range: DateRange = {}): Promise<Tallied[]> {
  const now = context.clock.now();
  const tallied = await tallyApart(context, which, range, now);
  const moved = byId(tallied.filter(({ wasMoved, movedToId }) => wasMoved && !movedToId));
  if (moved.size === 0) return tallied;

  const parts = await tallyApart(context, sql`e.moved_to_id = any(${[...moved.keys()]})`, range, now);
  const classes = byId(await context.em.find(Class, { id: parts.map(({ classId }) => classId) }));
  for (const { classId, movedToId, endedAt, figures } of parts.sort(
    (one, other) => Number(one.endedAt) - Number(other.endedAt) || one.id.localeCompare(other.id),
  )) {
    const [latest, earlier] = [moved.get(movedToId ?? ''), classes.get(classId)];
    if (!latest || !earlier) continue;
    // Their leaving may have been back-dated to before the move.
    if (latest.endedAt && endedAt && endedAt > latest.endedAt) latest.endedAt = endedAt;
    const { attendedSessions, totalSessions, asOf } = figures;
    const share =
      totalSessions > 0 ? [{ className: className(earlier), attendedSessions, totalSessions }] : [];
    latest.figures = {
      ...sumFigures([latest.figures, figures], rulesOf(earlier), asOf),
      earlierClasses: [...(latest.figures.earlierClasses ?? []), ...share],
    };
  }
  return tallied;
}

/** Whether a list through this day holds the student in this class. One who left after the term's last day stays in it. */
export function isOnList({ endedAt, movedToId, term }: Tallied, { to }: DateRange): boolean {
  return isStillListed(endedAt, to, movedToId ? null : term?.lastDay);
}

type Tally = (enrollmentId: string) => Figures;

/** The same, to look up. An enrolment that is pending or removed has 0 of 0. */
export async function tally(context: Context, which: Sql, range: DateRange = {}): Promise<Tally> {
  const tallied = byId(await tallyEach(context, which, range));
  return (enrollmentId) =>
    tallied.get(enrollmentId)?.figures ?? sumFigures([], DEFAULT_RULES, context.clock.now());
}

/** The enrolments' places added up week by week, from `from`, which should be a Monday. Weeks with none are left out. */
export async function tallyWeeks(
  { em, clock }: Context,
  parts: { term: Term; which: Sql }[],
  from: string,
  rules: CountingRules,
) {
  const now = clock.now();
  const weeks = new Map<number, Counts>();
  for (const { term, which } of parts)
    for (const sum of await execute<Sum & { week: Date }>(em, sumsByWeek(which, from, now))) {
      const counts = weeks.get(+sum.week) ?? noCounts();
      weeks.set(+sum.week, counts);
      add(counts, sum, term);
    }
  return [...weeks]
    .filter(([, { held }]) => held > 0)
    .sort(([one], [other]) => one - other)
    .map(([start, counts]) => ({
      weekOf: indiaDay(start),
      figures: figuresOf(counts, rules, new Date(Math.min(+now, start + 7 * DAY - 1))),
    }));
}
