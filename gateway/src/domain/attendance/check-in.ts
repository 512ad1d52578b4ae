import {
  className,
  type EnrollmentStatus,
  formatDateTime,
  indiaDay,
  type MarkStatus,
  type Placement,
} from '@haazir/schema';
import { execute, type Sql, sql } from '../../db/sql';
import { archived } from '../classes/access';
import type { ActorContext, Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { inTransaction } from '../core/use-case';
import type { CodeSource } from '../sessions/codes';
import type { Timing } from '../sessions/timing';
import { holdScan, type Scan } from './held-scans';
import { passLock } from './lock';

/** A session, and where the actor stands with it. */
export interface Candidate extends CodeSource, Timing, Placement {
  archivedAt: Date | null;
  collegeId: string | null;
  sessionId: string;
  classId: string;
  subjectName: string;
  subjectCode: string;
  enrollment: EnrollmentStatus | null;
  mark: MarkStatus | null;
  markedAt: Date | null;
}

export interface CheckIn {
  className: string;
  sessionId: string;
  classId: string;
  subjectName: string;
  subjectCode: string;
  markedAt: Date;
  alreadyMarked: boolean;
}

/** `which` is a condition on session `s` and on the actor's enrolment `e`. */
export function findCandidates({ em, actor }: Context, which: Sql): Promise<Candidate[]> {
  const studentId = actor?.id ?? null;
  return execute<Candidate>(
    em,
    sql`select s.id as "sessionId", s.handle, s.secret, s.pass_code as "passCode",
               s.start_time as "startTime", s.end_time as "endTime", s.ended_at as "endedAt",
               c.id as "classId", c.subject_name as "subjectName", c.subject_code as "subjectCode",
               c.department, c.batch, c.section, c.lab_group as "group", c.archived_at as "archivedAt", c.college_id as "collegeId",
               e.status as enrollment, m.status as mark, m.marked_at as "markedAt"
        from attendance_session s
        join class c on c.id = s.class_id
        left join enrollment e on e.class_id = c.id and e.student_id = ${studentId} and e.status <> 'removed'
        left join mark m on m.session_id = s.id and m.student_id = ${studentId}
        where ${which}`,
  );
}

export async function findCandidate(context: Context, sessionId: string): Promise<Candidate> {
  const [candidate] = await findCandidates(context, sql`s.id = ${sessionId}`);
  if (!candidate) throw new DomainError('WRONG_CODE', 'This session has been deleted.');
  return candidate;
}

/** Judged at the moment of the scan, which for a claim lies in the past. */
export function refuseOutsideSession(
  { startTime, endTime, endedAt }: Timing,
  { scannedAt, claimed }: Pick<Scan, 'scannedAt' | 'claimed'>,
): void {
  const endedFirst = endedAt !== null && (!claimed || scannedAt > endedAt);
  if (endedFirst || scannedAt > endTime) {
    throw new DomainError('SESSION_ENDED', 'This session has ended. Ask your professor if you were there.');
  }
  if (scannedAt < startTime) {
    throw new DomainError(
      'SESSION_NOT_STARTED',
      `This session is not open yet. It opens on ${formatDateTime(startTime)}.`,
    );
  }
}

export function notEnrolled(candidate: Candidate): DomainError {
  return new DomainError(
    'NOT_ENROLLED',
    `You have not joined ${className(candidate)}. Join the class to be marked.`,
  );
}

async function insertMark(
  { em, actor }: ActorContext,
  sessionId: string,
  { method, scannedAt, device }: Scan,
): Promise<boolean> {
  const inserted = await execute<object>(
    em,
    sql`insert into mark (session_id, student_id, status, method, marked_at, device)
        values (${sessionId}, ${actor.id}, 'present', ${method}, ${scannedAt}, ${device ?? null})
        on conflict do nothing returning session_id`,
  );
  return inserted.length > 0;
}

/** Only a past day can be locked, so only a session that runs over midnight has a lock to pass. */
function storeMark(
  context: ActorContext,
  { sessionId, startTime, collegeId }: Candidate,
  scan: Scan,
): Promise<boolean> {
  if (indiaDay(startTime) === indiaDay(context.clock.now())) return insertMark(context, sessionId, scan);
  return inTransaction(context, async (inner) => {
    await passLock(inner, collegeId, startTime, { what: 'A scan' });
    return insertMark(inner, sessionId, scan);
  });
}

/** Stores the mark that a valid QR or code has earned, or says why not. */
export async function checkIn(context: ActorContext, candidate: Candidate, scan: Scan): Promise<CheckIn> {
  const { sessionId, classId, subjectName, subjectCode, enrollment, mark, markedAt } = candidate;
  const receipt = { sessionId, classId, className: className(candidate), subjectName, subjectCode };
  if (!enrollment) throw notEnrolled(candidate);
  if (markedAt && (mark === 'present' || mark === 'late'))
    return { ...receipt, markedAt, alreadyMarked: true };
  if (mark) {
    throw new DomainError(
      'MARKED_BY_HAND',
      `Your professor has recorded you as ${mark} for this session. Ask them if that is wrong.`,
    );
  }
  if (candidate.archivedAt) throw archived(candidate);
  refuseOutsideSession(candidate, scan);

  if (enrollment === 'pending' && (await holdScan(context, candidate, scan))) {
    const message = `Your request to join ${receipt.className} is still pending. You will be marked present when your professor approves it.`;
    throw new DomainError('ENROLLMENT_PENDING', message);
  }
  if (enrollment === 'approved' && (await storeMark(context, candidate, scan))) {
    context.events.publish(topics.marks(sessionId));
    return { ...receipt, markedAt: scan.scannedAt, alreadyMarked: false };
  }
  // Another request got there first, with a mark or with a decision on the enrolment. Answer by what it stored.
  return checkIn(context, await findCandidate(context, sessionId), scan);
}
