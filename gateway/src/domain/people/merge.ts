import { id, reason } from '@haazir/schema';
import * as z from 'zod';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { isAttended } from '../ledger/places';
import { releaseHeldScans } from '../ledger/held-scans';
import { passEnrollmentsLock } from '../ledger/lock';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { forgetRejections } from '../enrollments/rejected';
import { takeUpConfirmedMember, takeUpMember } from './directory';
import { announceRosters, removeUser, takeUpForRemoval } from './removal';
import { rollFields } from './roll-number';

async function moveAttendance(context: ActorContext, from: User, to: User): Promise<void> {
  const { em } = context;
  const rank = sql`array['absent', 'excused', 'late', 'present']`;
  // Of two first counted days the earlier stays. One is not taken over if the kept account attended before it.
  await execute(
    em,
    sql`insert into enrollment as kept (id, created_at, class_id, student_id, status, approved_at, removed_at,
        first_counted_day, brought_until, brought_total, brought_attended, moved_at)
      select gen_random_uuid(), created_at, class_id, ${to.id}, status, approved_at, removed_at,
        first_counted_day, brought_until, brought_total, brought_attended, moved_at
      from enrollment where student_id = ${from.id}
        on conflict (class_id, student_id) do update
        set status = 'approved', removed_at = null, approved_at = least(kept.approved_at, excluded.approved_at),
        created_at = least(kept.created_at, excluded.created_at),
            first_counted_day = case when kept.first_counted_day is null and exists (
                select from mark m join attendance_session s on s.id = m.session_id
                where m.student_id = kept.student_id and s.class_id = kept.class_id and ${isAttended}
                  and s.start_time < excluded.first_counted_day::timestamp at time zone interval '+05:30')
              then null else least(kept.first_counted_day, excluded.first_counted_day) end,
        brought_until = coalesce(kept.brought_until, excluded.brought_until),
        moved_at = case when kept.brought_until is null then excluded.moved_at else kept.moved_at end,
        brought_total = case when kept.brought_until is null then excluded.brought_total else kept.brought_total end,
        brought_attended = case when kept.brought_until is null then excluded.brought_attended else kept.brought_attended end where excluded.status = 'approved'`,
  );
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
  const ids = approved.map((enrollment) => enrollment.id);
  await releaseHeldScans(context, ids);
  await forgetRejections(context, ids);
}

/** Another college's records are not this admin's to give to someone else. */
async function refuseIfEnrolledElsewhere(context: ActorContext, duplicate: User): Promise<void> {
  const elsewhere = sql`select from enrollment e join class c on c.id = e.class_id
    where e.student_id = ${duplicate.id} and c.college_id <> ${collegeOf(context)} limit 1`;
  if ((await execute<object>(context.em, elsewhere)).length === 0) return;
  const message = `${duplicate.email} has joined a class of another college. Keep that account, or deactivate it instead.`;
  throw new DomainError('IN_USE', message, { field: 'duplicateId' });
}

/** Moves a duplicate's classes and marks to the right account, and deletes it. Of two marks in one session, the better stays. */
export const mergeStudents = command({
  roles: ['college_admin'],
  // Whoever holds the kept account's password gets the other's record.
  needsLogin: true,
  input: z.object({ duplicateId: id(), intoId: id('Choose the account to keep'), reason }),
  async run(context, { duplicateId, intoId, reason: why }) {
    const duplicate = await takeUpForRemoval(context, duplicateId, 'duplicateId');
    // A record that the college vouches for never passes to an account that anyone could have registered.
    const kept = await (duplicate.confirmed ? takeUpConfirmedMember : takeUpMember)(
      context,
      intoId,
      'intoId',
    );
    if (duplicate === kept || duplicate.role !== 'student' || kept.role !== 'student') {
      throw new DomainError('INVALID_INPUT', 'Choose two different students.', { field: 'intoId' });
    }
    await refuseIfEnrolledElsewhere(context, duplicate);
    const altered = sql`(e.student_id = ${duplicate.id} or (e.student_id = ${kept.id} and e.class_id in (
      select class_id from enrollment where student_id = ${duplicate.id} and first_counted_day is not null)))`;
    await passEnrollmentsLock(context, altered, {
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
      reason: why,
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
