import { type CountingRules, type DateRange, overallRules } from '@haazir/schema';
import { execute, sql } from '../../db/sql';
import { inParts } from '../../scheduling/in-turns';
import type { Context } from '../core/context';
import { type Counts, type Figures, figuresOf, noCounts, sumFigures } from './figures';
import { places, standsAt } from './places';
import { withEarlierClasses } from './spans';

// One student's classes added together, judged as that student is.

type Judge = CountingRules & { id?: string };

/** About so many places go to a statement. */
const ENROLLMENTS_A_STATEMENT = 2000;

const ownUnder = (parts: Figures[], judge: Judge) =>
  parts.find(({ own }) => own && own.termId === judge.id)?.own;

export function sumSubject(parts: Figures[], judge: Judge, asOf: Date): Figures {
  return sumFigures(parts, judge, asOf, ownUnder(parts, judge));
}

/** `halfDays` are theirs, from `countHalfDays`, and are used if the term counts by them. */
export function sumOverall(
  parts: Figures[],
  judge: Judge,
  asOf: Date,
  halfDays: Counts | undefined,
): Figures {
  const [rules, own] = [overallRules(judge), ownUnder(parts, judge)];
  return judge.countsHalfDays
    ? { ...figuresOf(halfDays ?? noCounts(), rules, asOf, false, own), inHalfDays: true }
    : sumFigures(parts, rules, asOf, own);
}

/** By student. A half-day is missed if any session in it is, and is not counted if none in it is. */
export async function countHalfDays(
  { em, clock }: Context,
  enrollmentIdsByStudent: string[][],
  range: DateRange = {},
) {
  const counts = new Map<string, Counts>();
  const size = Math.ceil(ENROLLMENTS_A_STATEMENT / (enrollmentIdsByStudent[0]?.length || 1));
  for (const part of inParts(enrollmentIdsByStudent, size)) {
    const which = withEarlierClasses(sql`e.id = any(${part.flat()}::uuid[])`);
    const rows = await execute<{ id: string } & Pick<Counts, 'held' | 'present' | 'excused'>>(
      em,
      sql`select student_id as id, count(*)::int as held, count(*) filter (where came and not missed)::int as present,
            count(*) filter (where not came and not missed)::int as excused
          from (select student_id, bool_or(effect = 'present') as came, bool_or(effect = 'absent') as missed
            from ${places(which, range, clock.now())} place join attendance_session s on s.id = session_id join term t on t.id = term_id,
              lateral (select ${standsAt} at time zone t.time_zone as at, case outcome
                when 'late' then 'present' when 'excused' then 'leftOut' when 'duty' then t.duty_leave
                when 'medical' then t.medical_leave when 'personal' then t.personal_leave else outcome end as effect offset 0) each
            group by student_id, at::date, at::time >= t.afternoon_starts::time) halves
          group by 1`,
    );
    for (const { id, ...own } of rows) counts.set(id, { ...noCounts(), ...own });
  }
  return counts;
}

/** One student's overall figure, from the enrolments that count in it. */
export async function overallOf(
  context: Context,
  parts: { id: string; figures: Figures }[],
  judge: Judge,
  asOf: Date,
) {
  const [halfDays] = judge.countsHalfDays
    ? (await countHalfDays(context, [parts.map(({ id }) => id)])).values()
    : [];
  return sumOverall(
    parts.map(({ figures }) => figures),
    judge,
    asOf,
    halfDays,
  );
}
