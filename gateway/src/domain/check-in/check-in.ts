import { className, formatDateTime, indiaDay, startOfIndiaDay } from '@haazir/schema';
import { executePrepared, sql } from '../../db/sql';
import { archived } from '../access/classes';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { gathered } from '../core/batch-concurrent';
import { topics } from '../core/topics';
import { inTransaction } from '../core/use-case';
import { settleCorrections } from '../ledger/settle-corrections';
import type { Timing } from '../ledger/session-timing';
import { type Candidate, findCandidate } from './candidates';
import { holdBehindMark, holdScan, type Scan } from '../ledger/held-scans';
import { passLock } from '../ledger/lock';

export interface CheckIn {
  className: string;
  sessionId: string;
  classId: string;
  subjectName: string;
  subjectCode: string;
  markedAt: Date;
  alreadyMarked: boolean;
}

/** Judged at the moment of the scan, which for a claim lies in the past. */
function outsideSession(
  { startTime, endTime, endedAt }: Timing,
  { scannedAt, claimed }: Pick<Scan, 'scannedAt' | 'claimed'>,
): DomainError | null {
  const endedFirst = endedAt !== null && (!claimed || scannedAt > endedAt);
  if (endedFirst || scannedAt > endTime)
    return new DomainError('SESSION_ENDED', 'This session has ended. Ask your professor if you were there.');
  if (scannedAt >= startTime) return null;
  return new DomainError(
    'SESSION_NOT_STARTED',
    `This session is not open yet. It opens on ${formatDateTime(startTime)}.`,
  );
}

export function refuseOutsideSession(timing: Timing, scan: Pick<Scan, 'scannedAt' | 'claimed'>): void {
  const refusal = outsideSession(timing, scan);
  if (refusal) throw refusal;
}

export function notEnrolled(candidate: Candidate): DomainError {
  return new DomainError(
    'NOT_ENROLLED',
    `You have not joined ${className(candidate)}. Join the class to be marked.`,
  );
}

/**
 * False when there is a mark already, or the session or enrolment has changed since it was read. Both are locked while
 * the mark is written, so once an end or a removal has been answered, no mark can slip in behind it.
 */
const insertMark = gathered(async ({ em }, marks: (Scan & { sessionId: string; studentId: string })[]) => {
  const inserted = await executePrepared<{ seat: string }>(
    em,
    sql`
      insert into mark (session_id, student_id, status, method, marked_at, device)
      select "sessionId", "studentId", 'present', method, "scannedAt", device
      from json_to_recordset(${JSON.stringify(marks)})
        as scan ("sessionId" uuid, "studentId" uuid, method text, "scannedAt" timestamptz, claimed boolean, device text),
      lateral (
        select from attendance_session s join enrollment e on e.class_id = s.class_id
        where s.id = "sessionId" and e.student_id = "studentId" and e.status = 'approved'
          and "scannedAt" >= s.start_time and (s.ended_at is null or (claimed and "scannedAt" <= s.ended_at))
        for share) still_open
      order by 1, 2, 5 on conflict do nothing returning session_id || ' ' || student_id as seat`,
  );
  // Of one student's two marks, only the first is told that it was stored.
  const seats = new Set(inserted.map(({ seat }) => seat));
  return ({ sessionId, studentId }) => seats.delete(`${sessionId} ${studentId}`);
});

/** Only a past day can be locked, so only a session that runs over midnight has a lock to pass. */
function storeMark(
  context: ActorContext,
  { sessionId, startTime, collegeId }: Candidate,
  scan: Scan,
): Promise<boolean> {
  const mark = { ...scan, sessionId, studentId: context.actor.id };
  if (startTime >= startOfIndiaDay(indiaDay(context.clock.now()))) return insertMark(context, mark);
  return inTransaction(context, async (inner) => {
    await passLock(inner, collegeId, startTime, { what: 'A scan' });
    return insertMark(inner, mark);
  });
}

/** Stores the mark that a valid QR or code has earned, or says why not. */
export async function checkIn(context: ActorContext, candidate: Candidate, scan: Scan): Promise<CheckIn> {
  const { sessionId, classId, subjectName, subjectCode, enrollment, mark, markedAt } = candidate;
  const receipt = { sessionId, classId, className: className(candidate), subjectName, subjectCode };
  if (!enrollment) throw notEnrolled(candidate);
  // Another request may get there first, with a mark or with a decision on the enrolment. The answer is by what it stored.
  const again = async () => checkIn(context, await findCandidate(context, sessionId), scan);
  if (
    candidate.byHand &&
    !outsideSession(candidate, scan) &&
    !(await holdBehindMark(context, candidate, scan))
  )
    return again();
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
    if (candidate.asked)
      await settleCorrections(context, {
        sessionId,
        classId,
        studentIds: [context.actor.id],
        status: 'present',
      });
    return { ...receipt, markedAt: scan.scannedAt, alreadyMarked: false };
  }
  return again();
}
