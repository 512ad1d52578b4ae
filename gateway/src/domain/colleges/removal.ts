import { id, idInput, overridableInput, reason } from '@haazir/schema';
import * as z from 'zod';
import { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { execute, executeOne, sql } from '../../db/sql';
import { revokeAllTokens } from '../accounts/tokens';
import { releaseHeldScans } from '../attendance/held-scans';
import { passEnrollmentsLock } from '../attendance/lock';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { counted, DomainError, notFound } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { takeUpMember, waitingAdmins } from './directory';
import { rollFields } from './roll-number';

async function announceRosters({ em, events }: ActorContext, student: User): Promise<void> {
  const enrolled = await execute<{ id: string }>(
    em,
    sql`select class_id as id from enrollment where student_id = ${student.id}`,
  );
  for (const joined of enrolled) events.publish(topics.roster(joined.id));
}

async function removeUser(context: ActorContext, user: User): Promise<User> {
  await revokeAllTokens(context, [user.id]);
  await context.em.nativeDelete(User, user.id);
  return user;
}

/** Turns away someone who asked to be an admin, which frees their address. */
export const declineAdmin = command({
  roles: ['college_admin'],
  input: idInput,
  async run(context, input) {
    const user = await context.em.findOne(User, { id: input.id, ...waitingAdmins(context) });
    if (!user) throw notFound('User');
    audit(context, 'admin.declined', { person: user, oldValue: user.email });
    return removeUser(context, user);
  },
});

async function refuseIfNeeded(context: ActorContext, user: User): Promise<void> {
  const classes = await context.em.count(Class, { professor: user });
  if (classes > 0) {
    throw new DomainError(
      'IN_USE',
      `${user.name} teaches ${counted(classes, 'class', 'classes')}. Delete the classes first or hand them over, in Manage Classes, or deactivate the account instead.`,
    );
  }
  const { marks } = await executeOne<{ marks: number }>(
    context.em,
    sql`select count(*)::int as marks
        from mark m join attendance_session s on s.id = m.session_id join class c on c.id = s.class_id
        where m.student_id = ${user.id} and c.college_id is distinct from ${collegeOf(context)}`,
  );
  if (marks > 0) {
    throw new DomainError(
      'IN_USE',
      `${user.name} has ${counted(marks, 'attendance record')} in classes outside your college. Deactivate the account instead.`,
    );
  }
}

export const deleteMember = command({
  roles: ['college_admin'],
  input: overridableInput,
  async run(context, input) {
    const user = await takeUpMember(context, input.id);
    await refuseIfNeeded(context, user);
    await passEnrollmentsLock(context, sql`e.student_id = ${user.id}`, {
      what: 'Account deleted',
      person: user,
      reason: input.reason,
    });
    await announceRosters(context, user);
    audit(context, 'user.deleted', { person: user, oldValue: user.email });
    return removeUser(context, user);
  },
});

async function moveAttendance(context: ActorContext, from: User, to: User): Promise<void> {
  const { em } = context;
  const rank = sql`array['absent', 'excused', 'late', 'present']`;
  await execute(
    em,
    sql`insert into mark as kept (session_id, student_id, status, method, marked_at, set_by_id, device)
        select session_id, ${to.id}, status, method, marked_at, set_by_id, device from mark where student_id = ${from.id}
        on conflict (session_id, student_id) do update
        set (status, method, marked_at, set_by_id) = (excluded.status, excluded.method, excluded.marked_at, excluded.set_by_id)
        where array_position(${rank}, excluded.status) > array_position(${rank}, kept.status)`,
  );
  await execute(
    em,
    sql`insert into enrollment as kept (id, created_at, class_id, student_id, status, approved_at, removed_at,
        counts_from, brought_until, brought_total, brought_attended)
      select gen_random_uuid(), created_at, class_id, ${to.id}, status, approved_at, removed_at,
        counts_from, brought_until, brought_total, brought_attended
      from enrollment where student_id = ${from.id}
        on conflict (class_id, student_id) do update
        set status = 'approved', removed_at = null, approved_at = least(kept.approved_at, excluded.approved_at),
        created_at = least(kept.created_at, excluded.created_at),
        brought_until = coalesce(kept.brought_until, excluded.brought_until),
        brought_total = case when kept.brought_until is null then excluded.brought_total else kept.brought_total end,
        brought_attended = case when kept.brought_until is null then excluded.brought_attended else kept.brought_attended end where excluded.status = 'approved'`,
  );
  await execute(
    em,
    sql`insert into held_scan (enrollment_id, session_id, method, scanned_at, device)
        select kept.id, h.session_id, h.method, h.scanned_at, h.device
        from held_scan h join enrollment e on e.id = h.enrollment_id and e.student_id = ${from.id}
        join enrollment kept on kept.class_id = e.class_id and kept.student_id = ${to.id}
        on conflict do nothing`,
  );
  await execute(em, sql`update leave_request set student_id = ${to.id} where student_id = ${from.id}`);
  await execute(
    em,
    sql`update correction_request set student_id = ${to.id} where student_id = ${from.id}
      and session_id not in (select session_id from correction_request where student_id = ${to.id})`,
  );
  const approved = await execute<{ id: string }>(
    em,
    sql`select id from enrollment where student_id = ${to.id} and status = 'approved'`,
  );
  await releaseHeldScans(
    context,
    approved.map((enrollment) => enrollment.id),
  );
}

/** Moves a duplicate's classes and marks to the right account, and deletes it. Of two marks in one session, the better stays. */
export const mergeStudents = command({
  roles: ['college_admin'],
  input: z.object({ duplicateId: id(), intoId: id('Choose the account to keep'), reason }),
  async run(context, { duplicateId, intoId, reason: why }) {
    const duplicate = await takeUpMember(context, duplicateId, 'duplicateId');
    const kept = await takeUpMember(context, intoId, 'intoId');
    if (duplicate === kept || duplicate.role !== 'student' || kept.role !== 'student') {
      throw new DomainError('INVALID_INPUT', 'Choose two different students.', { field: 'intoId' });
    }
    await passEnrollmentsLock(context, sql`e.student_id = ${duplicate.id}`, {
      what: 'Accounts merged',
      person: kept,
      reason: why,
    });
    await moveAttendance(context, duplicate, kept);
    await announceRosters(context, kept);
    context.events.publish(topics.person(kept.id));
    await removeUser(context, duplicate);
    audit(context, 'user.merged', {
      person: kept,
      oldValue: `${duplicate.name}, ${duplicate.email}`,
      newValue: kept.email,
    });
    const { department, batch, section, group } = duplicate;
    return Object.assign(kept, rollFields(kept.rollNumber ?? duplicate.rollNumber), {
      department: kept.department ?? department,
      batch: kept.batch ?? batch,
      section: kept.section ?? section,
      group: kept.group ?? group,
    });
  },
});
