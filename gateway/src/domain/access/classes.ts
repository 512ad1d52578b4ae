import { className, localDay } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { Class } from '../../db/entities/class';
import { findBySql } from '../../db/find-by-sql';
import { execute, Sql, sql } from '../../db/sql';
import { type Capability, type Grant, grantOf, type Holder } from '../core/capability';
import type { Actor, ActorContext, Context } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { coveredLectures } from './cover';
import { classesByDuty, isHeadOf, studentsByDuty } from './duties';

export function holds(holder: Holder, capability: Capability): boolean {
  return grantOf(holder, capability) !== undefined;
}

function classIdsByRole({ actor, scope, clock }: ActorContext): Sql {
  switch (scope) {
    case 'own':
      return sql`select class_id from enrollment where student_id = ${actor.id} and (status = 'approved' or not upper_inf(spans))`;
    case 'taught':
    case 'led':
      return sql`select id from class where professor_id = ${actor.id}
                 union select class_id from co_teacher
                       where professor_id = ${actor.id} and (last_day is null or last_day >= ${localDay(clock.now(), actor.timeZone)})`;
    case 'duties':
      return sql`select id from class where false`;
    case 'college':
      return sql`select id from class where college_id = ${actor.collegeId}`;
  }
}

/**
 * The ids of the classes that the use case may look at. Someone else's class is simply not found. A co-teacher's is
 * found even when it must be led, so that the refusal can say whom to ask.
 */
export function classIdsInScope(context: ActorContext): Sql {
  const headed = classesByDuty(context, context.actor.collegeId);
  return headed ? sql`${classIdsByRole(context)} union ${headed}` : classIdsByRole(context);
}

/** A condition on enrolment `e`: it is in one of the actor's classes, or is of one of their students in any class of the college. */
export function isEnrollmentInScope(context: ActorContext): Sql {
  const { scope, actor, duties } = context;
  if (scope === 'own') return sql`e.student_id = ${actor.id}`;
  const inClass = sql`e.class_id in (${classIdsInScope(context)})`;
  return duties.length === 0
    ? inClass
    : sql`(${inClass} or (e.student_id in (${studentsByDuty(context)}) and e.class_id in (select id from class where college_id = ${actor.collegeId})))`;
}

/** A condition on session `s`. */
export function isSessionInScope(context: ActorContext): Sql {
  return sql`(s.class_id in (${classIdsInScope(context)}) or s.lecture_id in (select lecture_id from (${coveredLectures(context)}) covered))`;
}

/** Whether a scope reaches a class that was found within it. */
export function reaches(grant: Grant, actor: Actor, taught: Class): boolean {
  if (grant.scope === 'duties') return isHeadOf(grant, taught);
  return grant.scope !== 'led' || taught.professor.id === actor.id;
}

/** For a screen to ask, of a class that the actor has been given. */
export function allows({ actor }: Context, capability: Capability, taught: Class): boolean {
  const grant = actor && grantOf(actor, capability);
  if (!grant) return false;
  const isOfCollege = taught.college?.id === actor.collegeId;
  // A duty may have given them a class that they do not teach.
  if (grant.scope === 'taught' && actor.duties.length > 0)
    return taught.professor.id === actor.id || isHeadOf(grant, taught);
  return (
    reaches(grant, actor, taught) && (isOfCollege || (grant.scope !== 'college' && grant.scope !== 'duties'))
  );
}

export function refuseOwnRequest({ actor }: ActorContext, askedById: string | null): void {
  if (askedById === actor.id)
    throw new DomainError('FORBIDDEN', 'This is your own request, so an admin must decide it.');
}

export async function findClass(context: ActorContext, id: string): Promise<Class> {
  const [found] = await findBySql(
    context.em,
    Class,
    sql`select * from class where id = ${id} and id in (${classIdsInScope(context)})`,
  );
  if (!found) throw notFound('Class');
  return found;
}

export async function findSession(context: ActorContext, sessionId: string): Promise<AttendanceSession> {
  const [session] = await findBySql(
    context.em,
    AttendanceSession,
    sql`select * from attendance_session s where id = ${sessionId} and ${isSessionInScope(context)}`,
  );
  if (!session) throw notFound('Session');
  return session;
}

export function archived(named: Parameters<typeof className>[0]): DomainError {
  return new DomainError('CLASS_ARCHIVED', `${className(named)} is archived, and cannot be changed.`);
}

/** A class to change, or to change something in. Such changes take turns, but do not hold up marks or joins. */
export async function lockClassForUpdate(context: ActorContext, id: string): Promise<Class> {
  await execute(
    context.em,
    sql`select from class where id = ${id} and id in (${classIdsInScope(context)}) for no key update`,
  );
  // Whatever was read before the wait may have changed during it.
  context.em.clear();
  const taken = await findClass(context, id);
  if (taken.archivedAt) throw archived(taken);
  if (!reaches(context, context.actor, taken))
    throw new DomainError('FORBIDDEN', `Only ${taken.professor.name} or an admin can do this.`);
  return taken;
}
