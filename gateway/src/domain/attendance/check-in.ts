import {
  DAY,
  type EnrollmentStatus,
  formatDateTime,
  type MarkMethod,
  type MarkStatus,
  passCodeInput,
  qrInput,
} from '@haazir/schema';
import { execute, type Sql, sql } from '../../db/sql';
import { countAttempt, limits, refuseWhileLimited } from '../core/attempts';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { commandInSteps } from '../core/use-case';
import { acceptsSignature, type CodeSource, parseQr } from '../sessions/codes';
import { isRunning, stateOf, type Timing } from '../sessions/timing';

/** A session, and where the acting student stands with it. */
interface Candidate extends CodeSource, Timing {
  sessionId: string;
  classId: string;
  subjectName: string;
  subjectCode: string;
  enrollment: EnrollmentStatus | null;
  mark: MarkStatus | null;
  markedAt: Date | null;
}

export interface CheckIn {
  sessionId: string;
  classId: string;
  subjectName: string;
  subjectCode: string;
  markedAt: Date;
  alreadyMarked: boolean;
}

function findCandidates({ em, actor }: ActorContext, which: Sql): Promise<Candidate[]> {
  return execute<Candidate>(
    em,
    sql`select s.id as "sessionId", s.handle, s.secret, s.pass_code as "passCode",
               s.start_time as "startTime", s.end_time as "endTime", s.ended_at as "endedAt",
               c.id as "classId", c.subject_name as "subjectName", c.subject_code as "subjectCode",
               e.status as enrollment, m.status as mark, m.marked_at as "markedAt"
        from attendance_session s
        join class c on c.id = s.class_id
        left join enrollment e on e.class_id = c.id and e.student_id = ${actor.id}
        left join mark m on m.session_id = s.id and m.student_id = ${actor.id}
        where ${which}`,
  );
}

function refuseUnlessMarkable(candidate: Candidate, now: Date): void {
  const { subjectName, enrollment, mark } = candidate;
  if (mark) {
    const message = `Your professor has recorded you as ${mark} for this session. Ask them if that is wrong.`;
    throw new DomainError('MARKED_BY_HAND', message);
  }
  if (!enrollment) {
    throw new DomainError(
      'NOT_ENROLLED',
      `You have not joined ${subjectName}. Join the class, then try again.`,
    );
  }
  if (stateOf(candidate, now) === 'ended') {
    throw new DomainError('SESSION_ENDED', 'This session has ended. Ask your professor if you were there.');
  }
  if (now < candidate.startTime) {
    const message = `This session is not open yet. It opens on ${formatDateTime(candidate.startTime)}.`;
    throw new DomainError('SESSION_NOT_STARTED', message);
  }
  if (enrollment === 'pending') {
    const message = `Your request to join ${subjectName} is still pending. Ask your professor to approve it.`;
    throw new DomainError('ENROLLMENT_PENDING', message);
  }
}

async function checkIn(context: ActorContext, candidate: Candidate, method: MarkMethod): Promise<CheckIn> {
  const { sessionId, classId, subjectName, subjectCode, mark, markedAt } = candidate;
  const receipt = { sessionId, classId, subjectName, subjectCode };
  if (markedAt && (mark === 'present' || mark === 'late'))
    return { ...receipt, markedAt, alreadyMarked: true };

  const now = context.clock.now();
  refuseUnlessMarkable(candidate, now);
  const inserted = await execute<object>(
    context.em,
    sql`insert into mark (session_id, student_id, status, method, marked_at)
        values (${sessionId}, ${context.actor.id}, 'present', ${method}, ${now})
        on conflict do nothing returning session_id`,
  );
  if (inserted.length > 0) {
    context.events.publish(topics.marks(sessionId));
    return { ...receipt, markedAt: now, alreadyMarked: false };
  }
  // Another request got there first. Answer by what it stored.
  const [settled] = await findCandidates(context, sql`s.id = ${sessionId}`);
  if (!settled) throw new DomainError('WRONG_CODE', 'This session has been deleted.');
  return checkIn(context, settled, method);
}

export const markByQr = commandInSteps({
  roles: ['student'],
  input: qrInput,
  async run(context, { qrToken }) {
    const qr = parseQr(qrToken);
    const [candidate] = qr ? await findCandidates(context, sql`s.handle = ${qr.handle}`) : [];
    if (!qr || !candidate || !acceptsSignature(candidate, qr.signature)) {
      const message =
        'This QR code is wrong or has expired. Scan the one that your professor is showing now.';
      throw new DomainError('WRONG_CODE', message, { field: 'qrToken' });
    }
    return checkIn(context, candidate, 'qr');
  },
});

/** Two of a student's classes may happen to share a code. The one they most likely mean comes first. */
function likeliest(candidates: Candidate[], now: Date): Candidate | undefined {
  const running = candidates.filter((candidate) => isRunning(candidate, now));
  return (
    running.find(({ mark, enrollment }) => !mark && enrollment === 'approved') ??
    running[0] ??
    candidates.find((candidate) => stateOf(candidate, now) === 'open') ??
    candidates[0]
  );
}

export const markByPassCode = commandInSteps({
  roles: ['student'],
  input: passCodeInput,
  async run(context, { passCode }) {
    const now = context.clock.now();
    const guesses = limits.passCodes(context.actor.id);
    // For a day after its end a code is answered with "ended". After that it is just a wrong code.
    const recent = new Date(now.getTime() - DAY);
    const matches = sql`e.status is not null and s.end_time > ${recent} and s.pass_code = ${passCode}`;
    const candidate = likeliest(await findCandidates(context, matches), now);
    if (!candidate) {
      await countAttempt(context, guesses);
      const message = 'This code is wrong or has expired. Check the code that your professor is showing now.';
      throw new DomainError('WRONG_CODE', message, { field: 'passCode' });
    }
    await refuseWhileLimited(context, guesses);
    return checkIn(context, candidate, 'code');
  },
});
