import {
  addDays,
  className,
  type CountingRules,
  type DateRange,
  DEFAULT_RULES,
  localDay,
  startOfDay,
  zoneOf,
} from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { Term } from '../../db/entities/term';
import { findByIds } from '../../db/find-by-sql';
import { execute, executePrepared, type Sql, sql } from '../../db/sql';
import { mapInTurns } from '../../scheduling/in-turns';
import { byId } from '../core/by-id';
import type { Context } from '../core/context';
import { ClassTally, Tallied } from './class-tally';
import {
  add,
  type Counts,
  type Figures,
  figuresOf,
  limitedFigures,
  noCounts,
  type Sum,
  sumFigures,
} from './figures';
import { rulesOf } from './rules';
import { isStillListed } from './spans';
import { ClassSums, sumsByStudent, sumsByWeek } from './sums';

/** Each enrolment's figures from its own class alone. */
async function tallyApart({ em }: Context, which: Sql, range: DateRange, now: Date): Promise<ClassTally[]> {
  // A plan that is kept suits one student or one class. The right one for a list of ids depends on its length.
  const run = which.values.some(Array.isArray) ? execute : executePrepared;
  const classes = await run<ClassSums>(em, sumsByStudent(which, range, now));
  const terms = await findByIds(
    em,
    Term,
    classes.flatMap(({ termId }) => termId ?? []),
  );
  return mapInTurns(classes, (sums) => new ClassTally(sums, terms.get(sums.termId ?? ''), range, now));
}

/** By class: the figures of each enrolment `e`, of class `c`, that meets the condition, with those of the classes that the student was moved from. */
export async function tallyByClass(
  context: Context,
  which: Sql,
  range: DateRange = {},
): Promise<ClassTally[]> {
  const now = context.clock.now();
  const tallies = await tallyApart(context, which, range, now);
  const moved = byId(tallies.flatMap((tally) => tally.keepMovedIn()));
  if (moved.size === 0) return tallies;

  const parts = (
    await tallyApart(context, sql`e.moved_to_id = any(${[...moved.keys()]})`, range, now)
  ).flatMap((tally) => tally.all());
  const classes = await findByIds(
    context.em,
    Class,
    parts.map(({ classId }) => classId),
  );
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
    const rules = rulesOf(earlier);
    const sum = sumFigures([latest.figures, figures], rules, asOf);
    latest.figures = {
      ...limitedFigures(sum, rules, asOf, sum.broughtForwardLeftOut, latest.figures.own),
      earlierClasses: [...(latest.figures.earlierClasses ?? []), ...share],
    };
  }
  return tallies;
}

/** The same, as one list. */
export async function tallyEach(context: Context, which: Sql, range: DateRange = {}): Promise<Tallied[]> {
  return (await tallyByClass(context, which, range)).flatMap((tally) => tally.all());
}

/** Whether a list through this day holds the student in this class. One who left after the term's last day stays in it. */
export function isOnList({ endedAt, movedToId, term }: Tallied, { to }: DateRange): boolean {
  return isStillListed(endedAt, zoneOf(term), to, movedToId ? null : term?.lastDay);
}

type Tally = (enrollmentId: string) => Figures;

/** An enrolment that is pending or removed has 0 of 0. */
export function lookUp({ clock }: Context, tallied: Tallied[]): Tally {
  const known = byId(tallied);
  return (enrollmentId) => known.get(enrollmentId)?.figures ?? sumFigures([], DEFAULT_RULES, clock.now());
}

/** The enrolments' places added up week by week, from `from`, which should be a Monday. Weeks with none are left out. */
export async function tallyWeeks(
  { em, clock }: Context,
  parts: { term: Term | undefined; which: Sql }[],
  from: string,
  rules: CountingRules,
  sumsOf = sumsByWeek,
) {
  const [now, zone] = [clock.now(), zoneOf(parts[0]?.term)];
  const weeks = new Map<number, Counts>();
  for (const { term, which } of parts)
    for (const sum of await execute<Sum & { week: Date }>(em, sumsOf(which, from, zone, now))) {
      const counts = weeks.get(+sum.week) ?? noCounts();
      weeks.set(+sum.week, counts);
      add(counts, sum, term ?? DEFAULT_RULES);
    }
  return [...weeks]
    .filter(([, { held }]) => held > 0)
    .sort(([one], [other]) => one - other)
    .map(([start, counts]) => ({
      weekOf: localDay(start, zone),
      figures: figuresOf(
        counts,
        rules,
        new Date(Math.min(+now, +startOfDay(addDays(localDay(start, zone), 7), zone) - 1)),
      ),
    }));
}
