import { execute, sql } from '../../db/sql';
import type { ActorContext, Context } from '../core/context';
import { topics } from '../core/topics';
import { countFromAfterLock } from './lock';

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
  const held = await execute<object>(
    em,
    sql`insert into held_scan (enrollment_id, session_id, method, scanned_at, device)
        select id, ${sessionId}, ${scan.method}, ${scan.scannedAt}, ${scan.device ?? null}
        from enrollment where class_id = ${classId} and student_id = ${actor.id} and status = 'pending' for share
        on conflict (enrollment_id, session_id) do update set scanned_at = held_scan.scanned_at
        returning session_id`,
  );
  return held.length > 0;
}

/** What follows an approval: held scans become marks, at the time of each scan, and locked days stay as they were. */
export async function settleApprovals(context: Context, enrollmentIds: string[]): Promise<void> {
  if (enrollmentIds.length === 0) return;
  await countFromAfterLock(context, enrollmentIds);
  await releaseHeldScans(context, enrollmentIds);
}

export async function releaseHeldScans({ em, events }: Context, enrollmentIds: string[]): Promise<void> {
  const marks = await execute<{ sessionId: string }>(
    em,
    sql`with released as (delete from held_scan where enrollment_id = any(${enrollmentIds}) returning *)
        insert into mark (session_id, student_id, status, method, marked_at, device)
        select h.session_id, e.student_id, 'present', h.method, h.scanned_at, h.device
        from released h join enrollment e on e.id = h.enrollment_id
        on conflict do nothing returning session_id as "sessionId"`,
  );
  for (const { sessionId } of marks) events.publish(topics.marks(sessionId));
}
