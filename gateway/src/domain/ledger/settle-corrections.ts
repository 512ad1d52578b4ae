import type { MarkStatus } from '@haazir/schema';
import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { topics } from '../core/topics';

interface Marked {
  sessionId: string;
  classId: string;
  studentIds: string[];
  status: MarkStatus;
  /** Who set it by hand. Nobody, for a scan. */
  byName?: string;
}

/** A mark answers the student's waiting "I was there", whichever way it was made. Gives who had one. */
export async function settleCorrections(
  { em, clock, events }: Context,
  { sessionId, classId, studentIds, status, byName = 'Haazir' }: Marked,
): Promise<string[]> {
  const settled = await execute<{ id: string }>(
    em,
    sql`update correction_request
        set state = ${status === 'present' || status === 'late' ? 'approved' : 'rejected'}, decided_at = ${clock.now()},
            decided_by_name = ${byName}, answer = ${status === 'present' ? null : `You were marked ${status}.`}
        where id in (select id from correction_request
                     where session_id = ${sessionId} and student_id = any(${studentIds}) and state = 'pending'
                     order by student_id for update)
        returning student_id as id`,
  );
  for (const { id } of settled) events.publish(topics.person(id));
  if (settled.length > 0) events.publish(topics.roster(classId));
  return settled.map(({ id }) => id);
}
