import type { MarkStatus } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { execute, sql } from '../../db/sql';
import { mapInTurns } from '../../scheduling/in-turns';
import { audit } from '../core/audit';
import { byId } from '../core/by-id';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { changeFigures, type FigureChange, toSession } from './gate';
import { releaseHeldScans } from './held-scans';
import { settleCorrections } from './settle-corrections';
import { isOnRoster } from './spans';
import { lockSumsOf } from './stored-sums';
import { tellOfCorrections, tellOfMarks } from './mark-news';

interface Change {
  studentIds: string[];
  status: MarkStatus;
  reason?: string;
}

async function findApproved({ em }: ActorContext, session: AttendanceSession, studentIds: string[]) {
  const students = await execute<{ id: string; name: string; enrollmentId: string }>(
    em,
    sql`select u.id, u.name, e.id as "enrollmentId" from enrollment e join user_account u on u.id = e.student_id
        where e.class_id = ${session.class.id} and ${isOnRoster(session.startTime)} and u.id = any(${studentIds})`,
  );
  if (students.length < new Set(studentIds).size)
    throw new DomainError('NOT_FOUND', 'One of these students is not approved in this class.');
  return students;
}

async function answerCorrections(
  context: ActorContext,
  session: AttendanceSession,
  studentIds: string[],
  status: MarkStatus,
) {
  const marked = {
    sessionId: session.id,
    classId: session.class.id,
    studentIds,
    status,
    byName: context.actor.name,
  };
  await tellOfCorrections(
    context,
    session,
    await settleCorrections(context, marked),
    status === 'present' || status === 'late',
  );
}

async function storeMarks(context: ActorContext, session: AttendanceSession, change: Change): Promise<void> {
  const { em, actor, clock, events } = context;
  const { studentIds, status, reason } = change;
  const students = await findApproved(context, session, studentIds);
  // Requests before marks, as a decision on one takes them.
  await answerCorrections(context, session, studentIds, status);
  await execute(
    em,
    sql`delete from roll_disagreement where session_id = ${session.id} and student_id = any(${studentIds})`,
  );
  await lockSumsOf(context, session);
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
    sql`with was as (select * from mark where session_id = ${session.id} and student_id = any(${studentIds}) and status <> ${status}
                     order by student_id for update),
          held as (insert into held_scan (enrollment_id, session_id, method, scanned_at, device)
                   select e.id, was.session_id, was.method, was.marked_at, was.device
                   from was join enrollment e on e.student_id = was.student_id and e.class_id = ${session.class.id}
                   where was.method <> 'hand' on conflict do nothing)
        update mark m set status = ${status}, method = 'hand', marked_at = ${clock.now()}, set_by_id = ${actor.id}
        from was where m.session_id = was.session_id and m.student_id = was.student_id
        returning m.student_id as id, was.status as old`,
  );

  const oldValues = new Map<string, MarkStatus | null>(added.map(({ id }) => [id, null]));
  for (const { id, old } of changed) oldValues.set(id, old);
  await mapInTurns(
    students.filter(({ id }) => oldValues.has(id)),
    (person) => {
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
    },
  );
  await tellOfMarks(
    context,
    session,
    [...oldValues].map(([studentId, from]) => ({ studentId, from, to: status })),
  );
}

async function clearMarks(
  context: ActorContext,
  session: AttendanceSession,
  { studentIds, reason }: Omit<Change, 'status'>,
): Promise<void> {
  const sessionId = session.id;
  const students = await findApproved(context, session, studentIds);
  await lockSumsOf(context, session);
  const cleared = byId(
    await execute<{ id: string; status: MarkStatus }>(
      context.em,
      sql`delete from mark where session_id = ${sessionId} and student_id in (
              select student_id from mark where session_id = ${sessionId} and student_id = any(${studentIds}) and method = 'hand'
              order by student_id for update)
            returning student_id as id, status`,
    ),
  );
  const changed = students.filter(({ id }) => cleared.has(id));
  const released = await releaseHeldScans(
    context,
    changed.map(({ enrollmentId }) => enrollmentId),
  );
  const scanned = released.filter((scan) => scan.sessionId === sessionId).map(({ studentId }) => studentId);
  await settleCorrections(context, {
    sessionId,
    classId: session.class.id,
    studentIds: scanned,
    status: 'present',
  });
  for (const person of changed) {
    audit(context, 'mark.cleared', {
      class: session.class,
      sessionId,
      person,
      oldValue: cleared.get(person.id)?.status,
      newValue: scanned.includes(person.id) ? 'present, by their own scan' : 'no mark',
      reason,
    });
    context.events.publish(topics.person(person.id));
  }
  await tellOfMarks(
    context,
    session,
    [...cleared.values()].map(({ id, status }) => ({
      studentId: id,
      from: status,
      to: scanned.includes(id) ? 'present' : null,
    })),
  );
}

function toMarks(session: AttendanceSession, reason?: string): FigureChange {
  return { ...toSession(session, 'Marks'), action: null, reason, topics: [topics.marks(session.id)] };
}

/** Sets these students' marks and no others, and audits each one that changes. A scan that it replaces is held. */
export function writeMarks(context: ActorContext, session: AttendanceSession, change: Change): Promise<void> {
  return changeFigures(context, toMarks(session, change.reason), () => storeMarks(context, session, change));
}

/** Takes back marks made by hand. A student's own scan, from before or since, then counts. */
export function takeBackMarks(
  context: ActorContext,
  session: AttendanceSession,
  change: Omit<Change, 'status'>,
): Promise<void> {
  return changeFigures(context, toMarks(session, change.reason), () => clearMarks(context, session, change));
}

/** Inside the gate, for a session that has just been made or has had its roll called. The caller's audit entry stands for them. */
export async function writeFirstMarks(
  { em, actor, clock }: ActorContext,
  session: AttendanceSession,
  marks: Map<string, MarkStatus>,
): Promise<string[]> {
  const added = await execute<{ id: string }>(
    em,
    sql`insert into mark (session_id, student_id, status, method, marked_at, set_by_id)
        select ${session.id}, student_id, status, 'hand', ${clock.now()}, ${actor.id}
        from unnest(${[...marks.keys()]}::uuid[], ${[...marks.values()]}::text[]) given (student_id, status)
        order by student_id on conflict do nothing returning student_id as id`,
  );
  return added.map(({ id }) => id);
}

export interface RecordedMark {
  status: MarkStatus;
  byHand: boolean;
}

/** The same while scans may be arriving. It replaces no mark, and gives those that were there first. */
export async function addMissingMarks(
  context: ActorContext,
  session: AttendanceSession,
  marks: Map<string, MarkStatus>,
): Promise<Map<string, RecordedMark>> {
  const { em } = context;
  // Requests before marks, as a decision on one takes them.
  await execute(
    em,
    sql`select from correction_request where session_id = ${session.id} and state = 'pending' order by student_id for update`,
  );
  await lockSumsOf(context, session);
  const added = await writeFirstMarks(context, session, marks);
  for (const status of new Set(added.flatMap((id) => marks.get(id) ?? [])))
    await answerCorrections(
      context,
      session,
      added.filter((id) => marks.get(id) === status),
      status,
    );
  await tellOfMarks(
    context,
    session,
    added.map((studentId) => ({ studentId, from: null, to: marks.get(studentId) ?? null })),
  );
  const earlier = await execute<RecordedMark & { id: string }>(
    em,
    sql`select student_id as id, status, method = 'hand' as "byHand" from mark where session_id = ${session.id} and student_id <> all(${added}::uuid[])`,
  );
  return byId(earlier);
}
