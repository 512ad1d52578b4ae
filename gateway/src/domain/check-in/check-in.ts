import { className, formatDateTime } from '@haazir/schema';
import { archived } from '../access/classes';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { holdBehindMark, holdScan, type Scan } from '../ledger/held-scans';
import { storeScan } from '../ledger/scans';

import { settleCorrections } from '../ledger/settle-corrections';
import { type Candidate, findCandidate, Hall } from './candidates';
import { holdIfDoubtful } from './doubtful-scans';

export interface CheckIn {
  className: string;
  sessionId: string;
  classId: string;
  subjectName: string;
  subjectCode: string;
  markedAt: Date;
  timeZone: string;
  alreadyMarked: boolean;
  late: boolean;
}

/** Judged at the moment of the scan, which for a claim lies in the past. */
function outsideSession(
  { startTime, endTime, endedAt, timeZone }: Candidate,
  { scannedAt, claimed }: Pick<Scan, 'scannedAt' | 'claimed'>,
): DomainError | null {
  const endedFirst = endedAt !== null && (!claimed || scannedAt > endedAt);
  if (endedFirst || scannedAt > endTime)
    return new DomainError('SESSION_ENDED', 'This session has ended. Ask your professor if you were there.');
  if (scannedAt >= startTime) return null;
  return new DomainError(
    'SESSION_NOT_STARTED',
    `This session is not open yet. It opens on ${formatDateTime(startTime, timeZone)}.`,
  );
}

export function refuseOutsideSession(candidate: Candidate, scan: Pick<Scan, 'scannedAt' | 'claimed'>): void {
  const refusal = outsideSession(candidate, scan);
  if (refusal) throw refusal;
}

/** Of classes that are taught together, all are named. */
export function nameOf(hall: Candidate[]): string {
  return hall.map(className).join(' or ');
}

export function notEnrolled(hall: Candidate[]): DomainError {
  return new DomainError('NOT_ENROLLED', `You have not joined ${nameOf(hall)}. Join the class to be marked.`);
}

/** Stores the mark that a valid QR or code has earned, or says why not. */
async function checkIn(context: ActorContext, candidate: Candidate, scan: Scan): Promise<CheckIn> {
  const { sessionId, classId, subjectName, subjectCode, enrollment, mark, markedAt } = candidate;
  const receipt = {
    sessionId,
    classId,
    className: className(candidate),
    subjectName,
    subjectCode,
    timeZone: candidate.timeZone,
  };
  if (!enrollment) throw notEnrolled([candidate]);
  // Another request may get there first, with a mark or with a decision on the enrolment. The answer is by what it stored.
  const again = async () => checkIn(context, await findCandidate(context, sessionId), scan);
  if (
    candidate.byHand &&
    !outsideSession(candidate, scan) &&
    !(await holdBehindMark(context, candidate, scan))
  )
    return again();
  if (markedAt && (mark === 'present' || mark === 'late'))
    return { ...receipt, markedAt, alreadyMarked: true, late: mark === 'late' };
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
  if (enrollment === 'approved' && candidate.holdsDoubtfulMarks)
    await holdIfDoubtful(context, candidate, scan);
  const late = candidate.lateAfter !== null && scan.scannedAt > candidate.lateAfter;
  const status = late ? 'late' : 'present';
  if (enrollment === 'approved' && (await storeScan(context, candidate, { ...scan, status }))) {
    if (candidate.asked)
      await settleCorrections(context, {
        sessionId,
        classId,
        studentIds: [context.actor.id],
        status,
      });
    return { ...receipt, markedAt: scan.scannedAt, alreadyMarked: false, late };
  }
  return again();
}

/** Marks the student in their own class, of those that are taught together. The few who are in several are marked in each. */
export async function checkInToHall(context: ActorContext, hall: Hall, scan: Scan): Promise<CheckIn> {
  const [first, ...others] = hall;
  if (!first.enrollment) throw notEnrolled(hall);
  for (const other of others.filter(({ enrollment }) => enrollment))
    await checkIn(context, other, scan).catch((error: unknown) => {
      if (!(error instanceof DomainError)) throw error;
    });
  return checkIn(context, first, scan);
}
