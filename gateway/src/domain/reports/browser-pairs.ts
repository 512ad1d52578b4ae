import { id, optional } from '@haazir/schema';
import * as z from 'zod';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope } from '../access/classes';
import { studentIdsInScope } from '../access/members';
import { query } from '../core/use-case';

interface Pair {
  /** Null for someone whom the viewer may not know of. */
  names: (string | null)[];
  sessionCount: number;
  lastAt: Date;
}

/** Two students whose marks came from one browser in several sessions: in the viewer's classes, or of a student in their care. */
export const listBrowserPairs = query({
  needs: can.viewStudentRecord,
  heavy: true,
  input: z.object({ classId: optional(id()), studentId: optional(id()) }),
  run(context, { classId, studentId }) {
    const [inCare, classes] = [studentIdsInScope(context), classIdsInScope(context)];
    return execute<Pair>(
      context.em,
      sql`select array(
            select case when u.id in (${inCare}) or exists (select from enrollment where student_id = u.id and class_id in (${classes}))
              then concat_ws(' · ', name, roll_number) end
            from user_account u where id in (p.student_id, p.other_id) order by 1) as names,
            count(*)::int as "sessionCount", max(start_time) as "lastAt"
          from browser_pair p join attendance_session s on s.id = session_id join class c on c.id = s.class_id
          where c.archived_at is null
            and (c.id in (${classes}) or (c.college_id = ${context.actor.collegeId} and (p.student_id in (${inCare}) or p.other_id in (${inCare}))))
            ${classId ? sql`and c.id = ${classId}` : sql``}
            ${studentId ? sql`and ${studentId} in (p.student_id, p.other_id) and (c.id in (${classes}) or ${studentId}::uuid in (${inCare}))` : sql``}
          group by p.student_id, p.other_id having count(*) > 1 order by 2 desc, 3 desc limit 50`,
    );
  },
});
