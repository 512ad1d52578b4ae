import { id, idInput, overridableInput } from '@haazir/schema';
import * as z from 'zod';
import { Enrollment } from '../../db/entities/enrollment';
import { among, execute, type Sql, sql } from '../../db/sql';
import { settleApprovals } from '../ledger/held-scans';
import { passEnrollmentsLock } from '../ledger/lock';
import { ownClassIds, STAFF, takeUpClass, takeUpLedClass } from '../access/classes';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { noteRejection } from './rejected';

/** Approves the pending enrolments of the actor's that meet the condition, and marks what they scanned meanwhile. */
async function approve(context: ActorContext, which: Sql): Promise<void> {
  const approved = await execute<{ id: string; classId: string; studentId: string }>(
    context.em,
    sql`update enrollment set status = 'approved', removed_at = null, approved_at = coalesce(approved_at, ${context.clock.now()})
        where ${which} and status = 'pending' and class_id in (${ownClassIds(context)})
        returning id, class_id as "classId", student_id as "studentId"`,
  );
  await settleApprovals(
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

/** Decisions on one class's enrolments take turns, so that a rejection never undoes an approval made at that moment. */
export async function takeUpEnrollment(
  context: ActorContext,
  enrollmentId: string,
  takeUp: typeof takeUpClass,
): Promise<Enrollment> {
  await takeUp(context, (await findEnrollment(context, enrollmentId)).class.id);
  const enrollment = await findEnrollment(context, enrollmentId);
  context.events.publish(topics.roster(enrollment.class.id));
  context.events.publish(topics.person(enrollment.student.id));
  return enrollment;
}

export async function setRemoved({ em, clock }: ActorContext, enrollment: Enrollment): Promise<void> {
  Object.assign(enrollment, { status: 'removed', removedAt: enrollment.removedAt ?? clock.now() });
  await em.flush();
  await execute(
    em,
    sql`delete from held_scan where enrollment_id = ${enrollment.id}
        and session_id not in (select session_id from mark where student_id = ${enrollment.student.id})`,
  );
}

export const approveEnrollment = command({
  roles: ['professor'],
  input: idInput,
  async run(context, input) {
    const { status, student } = await takeUpEnrollment(context, input.id, takeUpClass);
    if (status === 'removed')
      throw new DomainError(
        'CONFLICT',
        `${student.name} has been removed from the class. Add them again instead.`,
      );
    await approve(context, sql`id = ${input.id}`);
    context.em.clear();
    return findEnrollment(context, input.id);
  },
});

export const approveAllEnrollments = command({
  roles: ['professor'],
  input: z.object({ classId: id() }),
  async run(context, { classId }) {
    const taught = await takeUpClass(context, classId);
    await approve(context, sql`class_id = ${classId}`);
    return taught;
  },
});

export const rejectEnrollment = command({
  roles: ['professor'],
  input: idInput,
  async run(context, input) {
    const enrollment = await takeUpEnrollment(context, input.id, takeUpClass);
    if (enrollment.status === 'approved') {
      throw new DomainError(
        'CONFLICT',
        `${enrollment.student.name} is already approved, and cannot be rejected.`,
      );
    }
    if (enrollment.status === 'pending') await noteRejection(context, enrollment);
    // One who had been removed stays so, or asking once more would get them in by auto-approval.
    if (enrollment.removedAt) await setRemoved(context, enrollment);
    else context.em.remove(enrollment);
    return enrollment;
  },
});

/** The marks stay, and count again if the student returns. */
export const removeStudent = command({
  roles: STAFF,
  input: overridableInput,
  async run(context, input) {
    const enrollment = await takeUpEnrollment(context, input.id, takeUpLedClass);
    const about = { class: enrollment.class, person: enrollment.student, reason: input.reason };
    await passEnrollmentsLock(context, sql`e.id = ${input.id}`, { ...about, what: 'Student removed' });
    if (enrollment.status !== 'removed') audit(context, 'student.removed', about);
    await setRemoved(context, enrollment);
    return enrollment;
  },
});
