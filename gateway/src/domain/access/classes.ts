import { className, indiaDay } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { among, execute, type Sql, sql } from '../../db/sql';
import type { ActorContext } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';

/** The roles that run classes, and may see rosters and join codes. */
export const STAFF = ['professor', 'college_admin'] as const;

/**
 * The ids of the actor's classes: those a professor teaches or co-teaches today, an admin's college holds, or a
 * student is in. Every read and write of a class, or of anything under one, passes through this.
 */
export function ownClassIds({ actor, clock }: ActorContext): Sql {
  switch (actor.role) {
    case 'professor':
      return sql`select id from class where professor_id = ${actor.id}
                 union select class_id from co_teacher
                 where professor_id = ${actor.id} and (last_day is null or last_day >= ${indiaDay(clock.now())})`;
    case 'college_admin':
      return sql`select id from class where college_id = ${actor.collegeId}`;
    case 'student':
      return sql`select class_id from enrollment where student_id = ${actor.id} and status = 'approved'`;
  }
}

export async function findOwnClass(context: ActorContext, id: string): Promise<Class> {
  const found = await context.em.findOne(Class, { $and: [{ id }, { id: among(ownClassIds(context)) }] });
  if (!found) throw notFound('Class');
  return found;
}

export function archived(named: Parameters<typeof className>[0]): DomainError {
  return new DomainError('CLASS_ARCHIVED', `${className(named)} is archived, and cannot be changed.`);
}

/** A class to change, or to change something in. Such changes take turns, but do not hold up marks or joins. */
export async function takeUpClass(context: ActorContext, id: string): Promise<Class> {
  await execute(
    context.em,
    sql`select from class where id = ${id} and id in (${ownClassIds(context)}) for no key update`,
  );
  // Whatever was read before the wait may have changed during it.
  context.em.clear();
  const taken = await findOwnClass(context, id);
  if (taken.archivedAt) throw archived(taken);
  return taken;
}

/** A co-teacher takes and corrects attendance, but only these may change the class itself. */
export function leads({ actor }: Pick<ActorContext, 'actor'>, { professor }: Class): boolean {
  return actor.role === 'college_admin' || professor.id === actor.id;
}

function notLeading({ professor }: Class): DomainError {
  return new DomainError('FORBIDDEN', `Only ${professor.name} or an admin can do this.`);
}

export async function takeUpLedClass(context: ActorContext, id: string): Promise<Class> {
  const taken = await takeUpClass(context, id);
  if (!leads(context, taken)) throw notLeading(taken);
  return taken;
}
