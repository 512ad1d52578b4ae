import { localDay, MarkStatus, startOfDay } from '@haazir/schema';
import { executeUrgently, sql } from '../../db/sql';
import { batchConcurrent } from '../core/batch-concurrent';
import type { ActorContext } from '../core/context';
import { topics } from '../core/topics';
import { inTransaction } from '../core/use-case';
import { changeFigures } from './gate';
import type { Scan } from './held-scans';

/**
 * False when there is a mark already, or the session or enrolment has changed since it was read. Both are locked while
 * the mark is written, so once an end or a removal has been answered, no mark can slip in behind it.
 */
const insertMark = batchConcurrent(
  async ({ em }, marks: (Scan & { sessionId: string; studentId: string; status: MarkStatus })[]) => {
    const inserted = await executeUrgently<{ seat: string }>(
      em,
      sql`
      insert into mark (session_id, student_id, status, method, marked_at, device)
      select "sessionId", "studentId", scan.status, method, "scannedAt", device
      from json_to_recordset(${JSON.stringify(marks)})
        as scan ("sessionId" uuid, "studentId" uuid, status text, method text, "scannedAt" timestamptz, claimed boolean, device text),
      lateral (
        select from user_account u, attendance_session s join enrollment e on e.class_id = s.class_id
        where u.id = "studentId" and s.id = "sessionId" and e.student_id = "studentId" and e.status = 'approved'
          and "scannedAt" >= s.start_time and (s.ended_at is null or (claimed and "scannedAt" <= s.ended_at))
        for key share of u for share of s, e) still_open
      order by 1, 2, 5 on conflict do nothing returning session_id || ' ' || student_id as seat`,
    );
    // Of one student's two marks, only the first is told that it was stored.
    const seats = new Set(inserted.map(({ seat }) => seat));
    return ({ sessionId, studentId }) => seats.delete(`${sessionId} ${studentId}`);
  },
);

/** Only a past day can be locked, so only a session that runs over midnight has a gate to pass. The rest are batched. */
export async function storeScan(
  context: ActorContext,
  {
    sessionId,
    startTime,
    termId,
    timeZone,
  }: { sessionId: string; startTime: Date; termId: string | null; timeZone: string },
  scan: Scan & { status: MarkStatus },
): Promise<boolean> {
  const mark = { ...scan, sessionId, studentId: context.actor.id };
  const change = { what: 'A scan', reaches: [{ termId, from: startTime }], action: null, topics: [] };
  const stored = await (startTime >= startOfDay(localDay(context.clock.now(), timeZone), timeZone)
    ? insertMark(context, mark)
    : inTransaction(context, (inner) => changeFigures(inner, change, () => insertMark(inner, mark))));
  if (stored) context.events.publish(topics.marks(sessionId));
  return stored;
}
