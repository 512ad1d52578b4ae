import { classFilterInput, ENROLLMENT_STATUSES, id, idsInput, optional, pageInput } from '@haazir/schema';
import * as z from 'zod';
import { Enrollment } from '../../db/entities/enrollment';
import { among } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope } from '../access/classes';
import { inTermOrArchive } from '../classes/read';
import { notFound } from '../core/domain-error';
import { findPage } from '../core/paging';
import { query } from '../core/use-case';
import { ROLL_ORDER } from '../people/roll-number';

const filterInput = pageInput.extend({ status: optional(z.enum(ENROLLMENT_STATUSES)) });

const CURRENT = { $ne: 'removed' } as const;

/** Archived classes are left out, unless they or a whole term are asked for. */
export const listOwnEnrollments = query({
  needs: can.attend,
  input: filterInput.extend(classFilterInput.pick({ archived: true, termId: true }).shape),
  run({ em, actor }, { status, archived, termId, ...page }) {
    const where = {
      student: actor.id,
      class: inTermOrArchive({ termId, archived }),
      status: status ?? CURRENT,
    };
    return findPage(em, Enrollment, { where, orderBy: { class: { subjectName: 'asc' } } }, page);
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
  input: filterInput.extend({ classId: id() }),
  run(context, { classId, status, ...page }) {
    const where = {
      $and: [{ class: classId }, { class: among(classIdsInScope(context)) }],
      status: status ?? CURRENT,
    };
    return findPage(context.em, Enrollment, { where, orderBy: { student: ROLL_ORDER } }, page);
  },
});

/** The approved enrolments of many classes at once. */
export const listApprovedEnrollments = query({
  needs: can.viewAttendance,
  input: idsInput,
  run: (context, { ids }) =>
    context.em.find(
      Enrollment,
      { $and: [{ class: ids }, { class: among(classIdsInScope(context)) }], status: 'approved' },
      { orderBy: { student: ROLL_ORDER } },
    ),
});
