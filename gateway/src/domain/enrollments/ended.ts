import { className, id, pageInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { execute, Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { isEnrollmentInScope } from '../access/classes';
import { byId } from '../core/by-id';
import type { Context } from '../core/context';
import { slicePage } from '../core/paging';
import { query } from '../core/use-case';
import { endOfSpans } from '../ledger/spans';

interface Ended {
  id: string;
  studentId: string;
  endedAt: Date;
  movedToClassId: string | null;
}

/** Enrolments whose student was moved out, or left. */
export function findEnded({ em }: Context, which: Sql): Promise<Ended[]> {
  return execute<Ended>(
    em,
    sql`select e.id, e.student_id as "studentId", ${endOfSpans} as "endedAt", (select class_id from enrollment where id = e.moved_to_id) as "movedToClassId"
        from enrollment e join user_account u on u.id = e.student_id
        where ${which} and not upper_inf(e.spans) and not isempty(e.spans) order by roll_key, name, email`,
  );
}

export const listFormerStudents = query({
  needs: can.viewAttendance,
  input: pageInput.extend({ classId: id() }),
  async run(context, { classId, ...request }) {
    const page = slicePage(
      await findEnded(context, sql`e.class_id = ${classId} and ${isEnrollmentInScope(context)}`),
      request,
    );
    if (page.items.length === 0) return { ...page, items: [] };
    const students = byId(await context.em.find(User, { id: page.items.map(({ studentId }) => studentId) }));
    const classes = byId(
      await context.em.find(Class, { id: page.items.flatMap(({ movedToClassId }) => movedToClassId ?? []) }),
    );
    const items = page.items.map(({ studentId, endedAt, movedToClassId }) => {
      const target = classes.get(movedToClassId ?? '');
      return { student: students.get(studentId), endedAt, movedTo: target && className(target) };
    });
    return { ...page, items };
  },
});
