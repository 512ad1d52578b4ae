import { DAY, DEFAULT_ZONE, type EnrollmentStatus, type MarkStatus, type Placement } from '@haazir/schema';
import { executeUrgently, type Sql, sql } from '../../db/sql';
import { batchConcurrent } from '../core/batch-concurrent';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { LATE_AFTER, type Timing } from '../ledger/session-timing';
import type { CodeSource } from '../sessions/codes';

/** A session, and where a student stands with it. */
export interface Candidate extends CodeSource, Timing, Placement {
  sessionId: string;
  classId: string;
  collegeId: string | null;
  termId: string | null;
  timeZone: string;
  lateAfter: Date | null;
  subjectName: string;
  subjectCode: string;
  archivedAt: Date | null;
  enrollment: EnrollmentStatus | null;
  mark: MarkStatus | null;
  markedAt: Date | null;
  byHand: boolean | null;
  /** The student's "I was there" is waiting. */
  asked: boolean;
  holdsDoubtfulMarks: boolean | null;
}

/** The sessions behind one QR. */
export type Hall = [Candidate, ...Candidate[]];

/** `sessions` selects the sessions `s` that the text `asked.key` may mean for the student `asked.student_id`. */
function finder(sessions: (now: Date) => Sql) {
  const find = batchConcurrent(async ({ em, clock }, asked: { studentId: string | null; key: string }[]) => {
    // Each is looked up by its indexes, one after another: `offset 0` keeps the planner from scanning a table for a few rows.
    const rows = await executeUrgently<Candidate & { n: number }>(
      em,
      sql`
        select asked.n::int, found.* from rows from (json_to_recordset(${JSON.stringify(asked)}) as ("studentId" uuid, key text))
          with ordinality as asked (student_id, key, n),
        lateral (
          select s.id as "sessionId", s.handle, s.secret, s.pass_code as "passCode",
            s.start_time as "startTime", s.end_time as "endTime", s.ended_at as "endedAt", ${LATE_AFTER} as "lateAfter",
            c.id as "classId", c.college_id as "collegeId", c.term_id as "termId", c.subject_name as "subjectName", c.subject_code as "subjectCode",
            c.department, c.batch, c.section, c.lab_group as "group", c.archived_at as "archivedAt",
            coalesce((select time_zone from term where id = c.term_id), ${DEFAULT_ZONE}) as "timeZone",
            (select holds_doubtful_marks from college where id = c.college_id) as "holdsDoubtfulMarks",
            e.status as enrollment, m.status as mark, m.marked_at as "markedAt", m.method = 'hand' as "byHand",
            exists (select from correction_request r
                    where r.session_id = s.id and r.student_id = asked.student_id and r.state = 'pending' offset 0) as asked
          from attendance_session s
          join class c on c.id = s.class_id
          left join enrollment e on e.class_id = c.id and e.student_id = asked.student_id and e.status <> 'removed'
          left join mark m on m.session_id = s.id and m.student_id = asked.student_id
          where ${sessions(clock.now())} offset 0) found`,
    );
    return (_item, index) => ownFirst(rows.filter(({ n }) => n === index + 1));
  });
  return (context: Context, key: string): Promise<Candidate[]> =>
    find(context, { studentId: context.actor?.id ?? null, key });
}

/** Classes that are taught together share a QR. The student's own come first. */
function ownFirst(candidates: Candidate[]): Candidate[] {
  const rank = ({ enrollment }: Candidate) => (enrollment === 'approved' ? 0 : enrollment ? 1 : 2);
  return candidates.sort((one, other) => rank(one) - rank(other) || (one.classId < other.classId ? -1 : 1));
}

export const candidatesByHandle = finder(() => sql`s.handle = asked.key`);

/** For a day after its end a code is answered with "ended". After that it is just a wrong code. */
export const candidatesByPassCode = finder(
  (now) =>
    sql`e.status is not null and s.end_time > ${new Date(+now - DAY)} and (s.pass_code = asked.key or s.pass_code is null)`,
);

const candidatesById = finder(() => sql`s.id = asked.key::uuid`);
const candidatesBeside = finder(
  () => sql`s.handle = (select handle from attendance_session where id = asked.key::uuid)`,
);

const deleted = () => new DomainError('WRONG_CODE', 'This session has been deleted.');

export async function findCandidate(context: Context, sessionId: string): Promise<Candidate> {
  const [candidate] = await candidatesById(context, sessionId);
  if (!candidate) throw deleted();
  return candidate;
}

export async function findHall(context: Context, sessionId: string): Promise<Hall> {
  const [first, ...others] = await candidatesBeside(context, sessionId);
  if (!first) throw deleted();
  return [first, ...others];
}
