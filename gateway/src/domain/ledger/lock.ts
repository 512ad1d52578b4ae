import { formatDay, localDay } from '@haazir/schema';
import { Term } from '../../db/entities/term';
import { execute, Sql, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { countedEnrollments, places } from './places';
import { hasFigures, withEarlierClasses } from './spans';

export function isLocked(term: Pick<Term, 'lockedThrough' | 'timeZone'> | null, moment: Date): boolean {
  return term?.lockedThrough ? localDay(moment, term.timeZone) <= term.lockedThrough : false;
}

export function lockedMessage(day: string): string {
  return `Attendance is locked through ${formatDay(day)}.`;
}

export function termClosed({ name }: Pick<Term, 'name'>, field?: string): DomainError {
  return new DomainError(
    'TERM_CLOSED',
    `${name} is closed, and cannot be changed. An admin can reopen it, under Terms.`,
    { field },
  );
}

interface HeldTerm {
  id: string;
  collegeId: string;
  timeZone: string;
  lockedThrough: string | null;
}

/** The terms' locks. Until the transaction ends none can move and no term can close, so no change slips past either. */
export async function holdTerms({ em }: Context, termIds: string[]): Promise<HeldTerm[]> {
  if (termIds.length === 0) return [];
  const terms = await execute<HeldTerm & { name: string; closed: boolean }>(
    em,
    sql`select id, name, college_id as "collegeId", time_zone as "timeZone",
          to_char(locked_through, 'YYYY-MM-DD') as "lockedThrough", closed_at is not null as closed
        from term where id = any(${termIds}) order by id for share`,
  );
  const closed = terms.find((term) => term.closed);
  if (closed) throw termClosed(closed);
  return terms;
}

/** The figures that a change can alter: a term's from a moment on, or all those of the enrolments `e` that meet a condition. */
export type Reach = Since | { enrollments: Sql };

interface Since {
  termId: string | null | undefined;
  from: Date;
}

/** Leave reaches the open terms that its students have classes in or, if they have none yet, every open term. */
export async function reachOfLeave(
  { em }: Context,
  collegeId: string,
  studentIds: string[],
  from: Date,
): Promise<Reach[]> {
  const terms = await execute<{ id: string; theirs: boolean }>(
    em,
    sql`select id, exists (select from enrollment e join class c on c.id = e.class_id
          where c.term_id = t.id and e.student_id = any(${studentIds}) and ${hasFigures}) as theirs
        from term t where college_id = ${collegeId} and closed_at is null`,
  );
  const theirs = terms.filter((term) => term.theirs);
  return (theirs.length > 0 ? theirs : terms).map(({ id }) => ({ termId: id, from }));
}

function firstPlaces({ em, clock }: Context, named: Sql): Promise<Since[]> {
  const which = withEarlierClasses(named);
  return execute<Since>(
    em,
    sql`
      select term_id as "termId", min(start_time) as "from" from (
        select term_id, start_time from ${places(which, {}, clock.now())} place
        union all select term_id, 'epoch' from ${countedEnrollments(which)} e where brought_total > 0) counted
      group by 1`,
  );
}

/** The colleges whose locked days are within reach, each with its last locked day. It refuses what reaches a closed term. */
export async function locksWithin(context: Context, reaches: Reach[]): Promise<Map<string, string>> {
  const reached: Since[] = [];
  for (const reach of reaches)
    reached.push(...('enrollments' in reach ? await firstPlaces(context, reach.enrollments) : [reach]));
  const locks = new Map<string, string>();
  for (const term of await holdTerms(
    context,
    reached.flatMap(({ termId }) => termId ?? []),
  ))
    if (term.lockedThrough && reached.some(({ termId, from }) => termId === term.id && isLocked(term, from)))
      locks.set(term.collegeId, term.lockedThrough);
  return locks;
}
