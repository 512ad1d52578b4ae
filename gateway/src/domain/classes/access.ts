import { Class } from '../../db/entities/class';
import { among, type Sql, sql } from '../../db/sql';
import type { ActorContext } from '../core/context';
import { notFound } from '../core/domain-error';

/** The roles that run classes, and may see rosters and join codes. */
export const STAFF = ['professor', 'college_admin'] as const;

/**
 * The ids of the actor's classes: those a professor teaches, an admin's college holds, or a student is in.
 * Every read and write of a class, or of anything under one, passes through this.
 */
export function ownClassIds({ actor }: ActorContext): Sql {
  switch (actor.role) {
    case 'professor':
      return sql`select id from class where professor_id = ${actor.id}`;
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
