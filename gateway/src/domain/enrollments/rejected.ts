import { className, DAY, noInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import type { Enrollment } from '../../db/entities/enrollment';
import { findByIds } from '../../db/find-by-sql';
import { execute, executePrepared, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import type { Context } from '../core/context';
import { query } from '../core/use-case';

// A rejection deletes the request to join. What is kept here, for a week, lets the student learn where it went.

function oldestKept({ clock }: Context): Date {
  return new Date(+clock.now() - 7 * DAY);
}

/** Called while the enrolment, and so its held scans, are still there. */
export async function noteRejection({ em, clock }: Context, enrollment: Enrollment): Promise<void> {
  await execute(
    em,
    sql`insert into rejected_join (student_id, class_id, rejected_at, scan_count)
        select ${enrollment.student.id}, ${enrollment.class.id}, ${clock.now()}, count(*) from held_scan where enrollment_id = ${enrollment.id}
        on conflict (student_id, class_id) do update set rejected_at = excluded.rejected_at, scan_count = excluded.scan_count`,
  );
}

/** For enrolments that have just been asked for or approved. */
export async function forgetRejections({ em }: Context, enrollmentIds: string[]): Promise<void> {
  await execute(
    em,
    sql`delete from rejected_join r using enrollment e
        where e.id = any(${enrollmentIds}) and r.student_id = e.student_id and r.class_id = e.class_id`,
  );
}

export async function forgetOldRejections(context: Context): Promise<void> {
  await execute(context.em, sql`delete from rejected_join where rejected_at < ${oldestKept(context)}`);
}

export const listOwnRejections = query({
  needs: can.attend,
  input: noInput,
  async run(context) {
    const rows = await executePrepared<{ classId: string; rejectedAt: Date; scanCount: number }>(
      context.em,
      sql`select class_id as "classId", rejected_at as "rejectedAt", scan_count as "scanCount" from rejected_join r
          where student_id = ${context.actor.id} and rejected_at >= ${oldestKept(context)}
            and not exists (select from enrollment where student_id = r.student_id and class_id = r.class_id and status <> 'removed')
          order by rejected_at desc, class_id`,
    );
    const classes = await findByIds(
      context.em,
      Class,
      rows.map(({ classId }) => classId),
    );
    return rows.flatMap(({ classId, ...row }) => {
      const asked = classes.get(classId);
      return asked ? [{ ...row, className: className(asked), subjectCode: asked.subjectCode }] : [];
    });
  },
});
