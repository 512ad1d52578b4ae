import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';

/** For each of these requests that covers a session of a closed term, a sentence that says it cannot count there. */
export async function closedTermNotes({ em }: Context, leaveIds: string[]): Promise<Map<string, string>> {
  const rows = await execute<{ id: string; name: string }>(
    em,
    sql`select l.id, t.name from leave_request l join term t on t.college_id = l.college_id and t.closed_at is not null
        where l.id = any(${leaveIds}::uuid[]) and exists (
          select from enrollment e join class c on c.id = e.class_id join attendance_session s on s.class_id = c.id
          where e.student_id = l.student_id and c.term_id = t.id and s.start_time >= l.start_time and s.start_time < l.end_time)`,
  );
  return new Map(
    rows.map(({ id, name }) => [
      id,
      `${name} is closed, so its figures stay as they are unless it is reopened.`,
    ]),
  );
}
