import { id, idInput } from '@haazir/schema';
import * as z from 'zod';
import { Enrollment } from '../../db/entities/enrollment';
import { among, execute, type Sql, sql } from '../../db/sql';
import { releaseHeldScans } from '../attendance/held-scans';
import { findOwnClass, ownClassIds } from '../classes/access';
import type { ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';

/** Approves the pending enrolments of the actor's that meet the condition, and marks what they scanned meanwhile. */
async function approve(context: ActorContext, which: Sql): Promise<void> {
  const approved = await execute<{ id: string; classId: string; studentId: string }>(
    context.em,
    sql`update enrollment set status = 'approved', approved_at = ${context.clock.now()}
        where ${which} and status = 'pending' and class_id in (${ownClassIds(context)})
        returning id, class_id as "classId", student_id as "studentId"`,
  );
  await releaseHeldScans(
    context,
    approved.map((enrollment) => enrollment.id),
  );
  for (const { classId, studentId } of approved) {
    context.events.publish(topics.roster(classId));
    context.events.publish(topics.person(studentId));
  }
}

async function findEnrollment(context: ActorContext, enrollmentId: string): Promise<Enrollment> {
  const enrollment = await context.em.findOne(Enrollment, {
    id: enrollmentId,
    class: among(ownClassIds(context)),
  });
  if (!enrollment) throw notFound('Enrollment');
  return enrollment;
}

export const approveEnrollment = command({
  roles: ['professor'],
  input: idInput,
  async run(context, input) {
    await approve(context, sql`id = ${input.id}`);
    return findEnrollment(context, input.id);
  },
});

export const approveAllEnrollments = command({
  roles: ['professor'],
  input: z.object({ classId: id() }),
  async run(context, { classId }) {
    await approve(context, sql`class_id = ${classId}`);
    return findOwnClass(context, classId);
  },
});

export const rejectEnrollment = command({
  roles: ['professor'],
  input: idInput,
  async run(context, input) {
    // Waits for an approval made at the same moment, which must not then be undone.
    await execute(context.em, sql`select from enrollment where id = ${input.id} for update`);
    const enrollment = await findEnrollment(context, input.id);
    if (enrollment.status === 'approved') {
      throw new DomainError(
        'CONFLICT',
        `${enrollment.student.name} is already approved, and cannot be rejected.`,
      );
    }
    context.em.remove(enrollment);
    context.events.publish(topics.roster(enrollment.class.id));
    context.events.publish(topics.person(enrollment.student.id));
    return enrollment;
  },
});
