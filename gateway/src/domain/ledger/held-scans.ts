import { execute, executeUrgently, sql } from '../../db/sql';
import type { ActorContext, Context } from '../core/context';
import { topics } from '../core/topics';
import { LATE_AFTER } from './session-timing';

export interface Scan {
  method: 'qr' | 'code';
  scannedAt: Date;
  /** Made earlier, and vouched for by a claim. */
  claimed?: true;
  device?: string;
}

/**
 * Keeps a pending student's first valid scan. A rejection deletes it with the enrolment. The lock waits for a
 * decision under way, and then the answer is false, because the enrolment is no longer pending.
 */
export async function holdScan(
  { em, actor }: ActorContext,
  { sessionId, classId }: { sessionId: string; classId: string },
  scan: Scan,
): Promise<boolean> {
  const held = await executeUrgently<object>(
    em,
    sql`insert into held_scan (enrollment_id, session_id, method, scanned_at, device)
        select e.id, s.id, ${scan.method}, ${scan.scannedAt}, ${scan.device ?? null}
        from attendance_session s, enrollment e
        where s.id = ${sessionId} and e.class_id = ${classId} and e.student_id = ${actor.id} and e.status = 'pending'
        for key share of s for share of e
        on conflict (enrollment_id, session_id) do update set scanned_at = held_scan.scanned_at
        returning session_id`,
  );
  return held.length > 0;
}

/** Keeps a valid scan that a mark by hand stands in the way of. False when that mark has just been cleared. */
export async function holdBehindMark(
  { em, actor }: ActorContext,
  { sessionId, classId }: { sessionId: string; classId: string },
  scan: Scan,
): Promise<boolean> {
  const held = await executeUrgently<object>(
    em,
    sql`insert into held_scan (enrollment_id, session_id, method, scanned_at, device)
        select e.id, m.session_id, ${scan.method}, ${scan.scannedAt}, ${scan.device ?? null}
        from attendance_session s join mark m on m.session_id = s.id
        join enrollment e on e.student_id = m.student_id and e.class_id = ${classId}
        where s.id = ${sessionId} and m.student_id = ${actor.id} and m.method = 'hand'
        for key share of s, e for share of m
        on conflict (enrollment_id, session_id) do update set scanned_at = held_scan.scanned_at returning session_id`,
  );
  return held.length > 0;
}

/** Turns into marks those that have no mark in their way. */
export async function releaseHeldScans({ em, events }: Context, enrollmentIds: string[]) {
  const marks = await execute<{ sessionId: string; studentId: string }>(
    em,
    sql`with released as (
          delete from held_scan h using enrollment e
          where e.id = h.enrollment_id and e.id = any(${enrollmentIds})
            and not exists (select from mark where session_id = h.session_id and student_id = e.student_id and method = 'hand')
          returning h.*, e.student_id)
        insert into mark (session_id, student_id, status, method, marked_at, device)
        select session_id, student_id, case when scanned_at > ${LATE_AFTER} then 'late' else 'present' end,
          method, scanned_at, device
        from released join attendance_session s on s.id = session_id
        on conflict do nothing returning session_id as "sessionId", student_id as "studentId"`,
  );
  for (const { sessionId } of marks) events.publish(topics.marks(sessionId));
  return marks;
}
