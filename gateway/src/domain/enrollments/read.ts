import {
  classFilterInput,
  ENROLLMENT_STATUSES,
  EnrollmentStatus,
  id,
  optional,
  pageInput,
} from '@haazir/schema';
import * as z from 'zod';
import { Enrollment } from '../../db/entities/enrollment';
import { Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { isEnrollmentInScope } from '../access/classes';
import { notFound } from '../core/domain-error';
import { findPageBySql } from '../core/paging';
import { query } from '../core/use-case';

const filterInput = pageInput.extend({ status: optional(z.enum(ENROLLMENT_STATUSES)) });

function hasStatus(status: EnrollmentStatus | undefined): Sql {
  return status ? sql`e.status = ${status}` : sql`e.status <> 'removed'`;
}

/** Archived classes are left out, unless they or a whole term are asked for. */
export const listOwnEnrollments = query({
  needs: can.attend,
  input: filterInput.extend(classFilterInput.pick({ archived: true, termId: true }).shape),
  run({ em, actor }, { status, archived, termId, ...page }) {
    const inTerm = termId ? sql`and c.term_id = ${termId}` : sql``;
    const inArchive =
      termId && archived === undefined ? sql`` : sql`and (c.archived_at is not null) = ${archived === true}`;
    const rows = sql`select e.* from enrollment e join class c on c.id = e.class_id
      where e.student_id = ${actor.id} and ${hasStatus(status)} ${inTerm} ${inArchive} order by c.subject_name, e.id`;
    return findPageBySql(em, Enrollment, rows, page);
  },
});

export const readOwnEnrollment = query({
  needs: can.attend,
  input: z.object({ classId: id() }),
  async run({ em, actor }, { classId }) {
    const enrollment = await em.findOne(Enrollment, {
      class: classId,
      student: actor.id,
      status: 'approved',
    });
    if (!enrollment) throw notFound('Class');
    return enrollment;
  },
});

export const listEnrollments = query({
  needs: can.viewAttendance,
  heavy: true,
  input: filterInput.extend({ classId: id() }),
  run(context, { classId, status, ...page }) {
    const rows = sql`select e.* from enrollment e, lateral (select * from user_account where id = e.student_id offset 0) u
      where e.class_id = ${classId} and ${isEnrollmentInScope(context)} and ${hasStatus(status)} order by roll_key, name, email`;
    return findPageBySql(context.em, Enrollment, rows, page);
  },
});
