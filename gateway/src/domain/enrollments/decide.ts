import { className, id, idInput, overridableInput } from '@haazir/schema';
import * as z from 'zod';
import { Enrollment } from '../../db/entities/enrollment';
import { among, execute, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope, lockClassForUpdate } from '../access/classes';
import { lockLabsForUpdate } from '../classes/labs';
import type { ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { admitStudents, type Admitted } from '../ledger/admissions';
import { changeFigures, type FigureChange, toEnrollment } from '../ledger/gate';
import { endOfSpans, spanSince } from '../ledger/spans';
import { findEnded } from './ended';
import { noteRejection } from './rejected';
import { notify } from '../outbox/notify';
import type { Class } from '../../db/entities/class';

async function tellOfJoining(
  context: ActorContext,
  taught: Class,
  enrollmentIds: string[],
  answer: 'approved' | 'rejected',
) {
  const students = await execute<{ userId: string }>(
    context.em,
    sql`select student_id as "userId" from enrollment where id = any(${enrollmentIds}::uuid[])`,
  );
  const notice = {
    about: `${answer} ${taught.id}`,
    title: `Your request to join was ${answer}`,
    text: className(taught),
    path: '/student',
  };
  await notify(
    context,
    'requestDecided',
    students.map(({ userId }) => ({ userId, ...notice })),
    { again: true },
  );
}

/** Approves the pending enrolments of the actor's that meet the condition, and marks what they scanned meanwhile. */
async function approve(context: ActorContext, taught: Class, which: Sql): Promise<void> {
  const admitted = await admitStudents(context, () =>
    execute<Admitted>(
      context.em,
      sql`update enrollment set status = 'approved', removed_at = null, approved_at = coalesce(approved_at, ${context.clock.now()})
        where ${which} and status = 'pending' and class_id in (${classIdsInScope(context)})
        returning id, class_id as "classId", student_id as "studentId"`,
    ),
  );
  await tellOfJoining(context, taught, admitted, 'approved');
}

async function findEnrollment(context: ActorContext, enrollmentId: string): Promise<Enrollment> {
  const enrollment = await context.em.findOne(Enrollment, {
    id: enrollmentId,
    class: among(classIdsInScope(context)),
  });
  if (!enrollment) throw notFound('Enrollment');
  return enrollment;
}

/** Decisions on one class's enrolments take turns, so that a rejection never undoes an approval made at that moment. */
export async function lockEnrollmentForUpdate(
  context: ActorContext,
  enrollmentId: string,
): Promise<Enrollment> {
  await lockClassForUpdate(context, (await findEnrollment(context, enrollmentId)).class.id);
  const enrollment = await findEnrollment(context, enrollmentId);
  context.events.publish(topics.roster(enrollment.class.id));
  context.events.publish(topics.person(enrollment.student.id));
  return enrollment;
}

async function setRemoved({ em, clock }: ActorContext, enrollment: Enrollment): Promise<void> {
  Object.assign(enrollment, { status: 'removed', removedAt: enrollment.removedAt ?? clock.now() });
  await em.flush();
  await execute(
    em,
    sql`delete from held_scan where enrollment_id = ${enrollment.id}
        and session_id not in (select session_id from mark where student_id = ${enrollment.student.id})`,
  );
}

export const approveEnrollment = command({
  needs: can.decideJoining,
  input: idInput,
  async run(context, input) {
    const { status, student, class: taught } = await lockEnrollmentForUpdate(context, input.id);
    if (status === 'removed')
      throw new DomainError(
        'CONFLICT',
        `${student.name} has been removed from the class. Add them again instead.`,
      );
    await approve(context, taught, sql`id = ${input.id}`);
    context.em.clear();
    return findEnrollment(context, input.id);
  },
});

export const approveAllEnrollments = command({
  needs: can.decideJoining,
  input: z.object({ classId: id() }),
  async run(context, { classId }) {
    const taught = await lockClassForUpdate(context, classId);
    await approve(context, taught, sql`class_id = ${classId}`);
    return taught;
  },
});

export const rejectEnrollment = command({
  needs: can.decideJoining,
  input: idInput,
  async run(context, input) {
    const enrollment = await lockEnrollmentForUpdate(context, input.id);
    if (enrollment.status === 'approved') {
      throw new DomainError(
        'CONFLICT',
        `${enrollment.student.name} is already approved, and cannot be rejected.`,
      );
    }
    if (enrollment.status === 'pending') {
      await noteRejection(context, enrollment);
      await tellOfJoining(context, enrollment.class, [enrollment.id], 'rejected');
    }
    // One who had been removed stays so, or asking once more would get them in by auto-approval.
    if (enrollment.removedAt) await setRemoved(context, enrollment);
    else context.em.remove(enrollment);
    return enrollment;
  },
});

async function remove(context: ActorContext, enrollment: Enrollment, why?: string): Promise<void> {
  const ended = (await findEnded(context, sql`e.id = ${enrollment.id}`)).length > 0;
  const change: FigureChange = {
    ...toEnrollment(enrollment),
    what: 'Student removed',
    action: enrollment.status === 'removed' && !ended ? null : 'student.removed',
    reason: why,
  };
  await changeFigures(context, change, async () => {
    await setRemoved(context, enrollment);
    // It no longer has figures, and those of any class that they were moved here from stand alone again.
    await execute(
      context.em,
      sql`update enrollment set moved_to_id = null where moved_to_id = ${enrollment.id}`,
    );
    await execute(
      context.em,
      sql`update enrollment e set spans = spans + ${spanSince(endOfSpans)}, moved_to_id = null, ended_by_leaving = false
          where id = ${enrollment.id} and not upper_inf(spans)`,
    );
  });
}

/** For someone who should never have been in the class, or so in its lab classes. The marks stay, and count again if they return. */
export const removeStudent = command({
  needs: can.enrollStudents,
  input: overridableInput,
  async run(context, input) {
    const enrollment = await lockEnrollmentForUpdate(context, input.id);
    const labs = await lockLabsForUpdate(context, enrollment.class);
    const inLabs =
      labs.length > 0 ? await context.em.find(Enrollment, { class: labs, student: enrollment.student }) : [];
    for (const each of [enrollment, ...inLabs]) await remove(context, each, input.reason);
    return enrollment;
  },
});
