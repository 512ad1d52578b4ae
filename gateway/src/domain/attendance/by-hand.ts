import { marksInput, type MarkStatus } from '@haazir/schema';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import { execute, sql } from '../../db/sql';
import { archived, STAFF } from '../classes/access';
import { audit } from '../core/audit';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { findOwnSession } from '../sessions/read';
import { passSessionLock } from './lock';

interface Change {
  studentIds: string[];
  status: MarkStatus;
  reason?: string;
}

/** Sets these students' marks and no others, and audits each one that changes. */
export async function writeMarks(
  context: ActorContext,
  session: AttendanceSession,
  change: Change,
): Promise<void> {
  const { em, actor, clock, events } = context;
  const { studentIds, status, reason } = change;
  const students = await execute<{ id: string; name: string }>(
    em,
    sql`select u.id, u.name from enrollment e join user_account u on u.id = e.student_id
        where e.class_id = ${session.class.id} and e.status = 'approved' and u.id = any(${studentIds})`,
  );
  if (students.length < new Set(studentIds).size)
    throw new DomainError('NOT_FOUND', 'One of these students is not approved in this class.');

  // Claiming the missing rows first, and then locking the rest, gives the true old value even while scans arrive.
  const added = await execute<{ id: string }>(
    em,
    sql`insert into mark (session_id, student_id, status, method, marked_at, set_by_id)
        select ${session.id}, id, ${status}, 'hand', ${clock.now()}, ${actor.id}
        from user_account where id = any(${studentIds}) order by id
        on conflict do nothing returning student_id as id`,
  );
  const changed = await execute<{ id: string; old: MarkStatus }>(
    em,
    sql`update mark m set status = ${status}, method = 'hand', marked_at = ${clock.now()}, set_by_id = ${actor.id}
        from (select student_id, status from mark
              where session_id = ${session.id} and student_id = any(${studentIds}) and status <> ${status}
              order by student_id for update) was
        where m.session_id = ${session.id} and m.student_id = was.student_id
        returning m.student_id as id, was.status as old`,
  );

  const oldValues = new Map<string, MarkStatus | null>(added.map(({ id }) => [id, null]));
  for (const { id, old } of changed) oldValues.set(id, old);
  for (const person of students.filter(({ id }) => oldValues.has(id))) {
    const oldValue = oldValues.get(person.id);
    audit(context, 'mark.set', {
      class: session.class,
      sessionId: session.id,
      person,
      oldValue,
      newValue: status,
      reason,
    });
    events.publish(topics.person(person.id));
  }
  events.publish(topics.marks(session.id));
}

export const setMarks = command({
  roles: STAFF,
  input: marksInput,
  async run(context, { sessionId, ...change }) {
    const session = await findOwnSession(context, sessionId);
    if (session.class.archivedAt) throw archived(session.class);
    if (session.startTime > (session.endedAt ?? context.clock.now())) {
      throw new DomainError(
        'SESSION_NOT_STARTED',
        'This session has not started, so nobody can be marked in it.',
      );
    }
    await passSessionLock(context, session, 'Marks', change.reason);
    await writeMarks(context, session, change);
    return session;
  },
});
