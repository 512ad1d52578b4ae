import {
  addDays,
  departmentKey,
  listDayProblems,
  MAX_TIMETABLE_DAYS,
  publicationInput,
  startOfNextDay,
} from '@haazir/schema';
import type * as z from 'zod';
import type { Term } from '../../db/entities/term';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { membersInScope } from '../access/members';
import { studentsOf } from '../college/listed-students';
import { findTerm } from '../college/terms';
import { type ActorContext, todayOf } from '../core/context';
import { counted, DomainError, refuseInvalid } from '../core/domain-error';
import { query } from '../core/use-case';
import { isHeld } from '../ledger/places';
import { hasFigures } from '../ledger/spans';
import { ownLectures } from '../timetable/own-lectures';

export const DOUBTS = {
  later: (count: number) => `${counted(count, 'session')} held after its last day, and so left out`,
  untaken: (count: number) => `${counted(count, 'lecture')} with no attendance taken`,
  empty: (count: number) => `${counted(count, 'session')} that nobody marked, with everyone absent`,
  leave: (count: number) => `${counted(count, 'leave request')} not yet decided`,
  corrections: (count: number) => `${counted(count, 'correction')} not yet decided`,
  objections: (count: number) => `${counted(count, 'objection')} still open`,
  condonations: (count: number) => `${counted(count, 'application')} for condonation not yet decided`,
};
type Doubt = keyof typeof DOUBTS;
type Asked = z.output<typeof publicationInput>;

export const isSameDepartment = (one?: string | null, other?: string | null) =>
  departmentKey(one ?? '') === departmentKey(other ?? '');

export async function refuseBadList(context: ActorContext, term: Term, asked: Asked): Promise<void> {
  const { department } = asked;
  const problems = listDayProblems(asked, todayOf(context), term.closedAt !== null);
  if (problems.length > 0) refuseInvalid(problems);
  const some = await execute<object>(
    context.em,
    sql`select from ${studentsOf(term)} u where ${membersInScope(context, { department })} limit 1`,
  );
  if (some.length === 0)
    throw new DomainError(
      'CONFLICT',
      `${term.name} has no students${department ? ` of ${department}` : ''}.`,
      {
        field: department ? 'department' : 'termId',
      },
    );
}

/** What could make a list wrong. A kind of which there is none is left out. */
export async function doubtsAbout(context: ActorContext, term: Term, { through, department, kind }: Asked) {
  const { em, clock } = context;
  const end = startOfNextDay(through, term.timeZone);
  const students = sql`select id from ${studentsOf(term)} u where ${membersInScope(context, { department })}`;
  const classes = await execute<{ id: string }>(
    em,
    sql`select id from class c where term_id = ${term.id} and (archived_at is null or archived_with_term)
          and id in (select class_id from enrollment e where ${hasFigures} and student_id in (${students}))`,
  );
  const classIds = classes.map(({ id }) => id);
  const theirs = sql`class_id = any(${classIds}::uuid[])`;
  const counts = await executeOne<Record<Exclude<Doubt, 'untaken'>, number> & { examples: string | null }>(
    em,
    sql`with listed as materialized (${students}), empty as (
          select subject_code, start_time from attendance_session s join class c on c.id = class_id
          where ${theirs} and start_time < ${end} and ${isHeld(clock.now())} and not from_paper and not exists (select from mark where session_id = s.id offset 0))
        select (select count(*)::int from empty) as empty,
          (select count(*)::int from attendance_session s
            where ${kind === 'final'} and ${theirs} and start_time >= ${end} and ${isHeld(clock.now())}) as later,
          (select string_agg(subject_code || ' on ' || to_char(start_time at time zone ${term.timeZone}, 'FMDD Mon'), ', ')
            from (select * from empty order by start_time limit 10) first) as examples,
          (select count(*)::int from leave_request where college_id = ${term.collegeId} and state = 'pending' and start_time < ${end}
            and end_time > coalesce(${term.firstDay}::date, '-infinity') and student_id in (select id from listed)) as leave,
          ((select count(*) from correction_request r join attendance_session s on s.id = session_id
              where state = 'pending' and ${theirs} and start_time < ${end} and student_id in (select id from listed))
            + (select count(*) from roll_call where state = 'pending' and ${theirs} and start_time < ${end})
            + (select count(*) from change_request where state = 'pending' and ${theirs} and reaches < ${end}))::int as corrections,
          (select count(*)::int from objection o join publication p on p.id = publication_id
            where term_id = ${term.id} and state = 'pending' and student_id in (select id from listed)) as objections,
          (select count(*)::int from condonation where term_id = ${term.id} and state in ('applied', 'reviewed')
            and student_id in (select id from listed)) as condonations`,
  );
  const isListed = new Set(classIds);
  const from = [addDays(through, 1 - MAX_TIMETABLE_DAYS), term.firstDay ?? ''].sort()[1] ?? through;
  const lectures =
    from <= through ? await ownLectures(context, { from, to: through }, ({ id }) => isListed.has(id)) : [];
  const all = { ...counts, untaken: lectures.filter(({ state }) => state === 'notTaken').length };
  return (Object.keys(DOUBTS) as Doubt[])
    .filter((doubt) => all[doubt] > 0)
    .map((doubt) => ({
      kind: doubt,
      count: all[doubt],
      text: DOUBTS[doubt](all[doubt]),
      examples: doubt === 'empty' ? counts.examples : null,
    }));
}

export const checkList = query({
  needs: can.publishLists,
  heavy: true,
  input: publicationInput,
  run: async (context, input) => doubtsAbout(context, await findTerm(context, input.termId, 'termId'), input),
});
