import { className, localDay } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { Class } from '../../db/entities/class';
import { findBySql } from '../../db/find-by-sql';
import { execute, Sql, sql } from '../../db/sql';
import type { Capability, Scope } from '../core/capability';
import type { Actor, ActorContext, Context } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { coveredLectures } from './cover';

export function holds({ role }: Pick<Actor, 'role'>, capability: Capability): boolean {
  return capability[role] !== undefined;
}

/**
 * The ids of the classes that the use case may look at. Someone else's class is simply not found. A co-teacher's is
 * found even when it must be led, so that the refusal can say whom to ask.
 */
export function classIdsInScope({ actor, scope, clock }: ActorContext): Sql {
  switch (scope) {
    case 'own':
      return sql`select class_id from enrollment where student_id = ${actor.id} and (status = 'approved' or not upper_inf(spans))`;
    case 'taught':
    case 'led':
      return sql`select id from class where professor_id = ${actor.id}
                 union select class_id from co_teacher
                       where professor_id = ${actor.id} and (last_day is null or last_day >= ${localDay(clock.now(), actor.timeZone)})`;
    case 'college':
      return sql`select id from class where college_id = ${actor.collegeId}`;
  }
}

/** A condition on enrolment `e`. */
export function isEnrollmentInScope(context: ActorContext): Sql {
  return context.scope === 'own'
    ? sql`e.student_id = ${context.actor.id}`
    : sql`e.class_id in (${classIdsInScope(context)})`;
}

/** A condition on session `s`. */
export function isSessionInScope(context: ActorContext): Sql {
  return sql`(s.class_id in (${classIdsInScope(context)}) or s.lecture_id in (select lecture_id from (${coveredLectures(context)}) covered))`;
}

/** Whether a scope reaches a class that was found within it. */
export function reaches(scope: Scope | undefined, actor: Actor, { professor }: Class): boolean {
  return scope !== undefined && (scope !== 'led' || professor.id === actor.id);
}

/** For a screen to ask, of a class that the actor has been given. */
export function allows({ actor }: Context, capability: Capability, taught: Class): boolean {
  const scope = actor?.role && capability[actor.role];
  return (
    actor !== null &&
    reaches(scope, actor, taught) &&
    (scope !== 'college' || taught.college?.id === actor.collegeId)
  );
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
  if (!reaches(context.scope, context.actor, taken))
    throw new DomainError('FORBIDDEN', `Only ${taken.professor.name} or an admin can do this.`);
  return taken;
}
