import { among, sql } from '../../db/sql';
import { type ActorContext, collegeOf } from '../core/context';
import { classIdsInScope } from './classes';

// ORM conditions for what hangs on a college, and not on a class.

export function subjectsInScope(context: ActorContext) {
  return { college: collegeOf(context) };
}

export function leaveInScope(context: ActorContext) {
  return context.scope === 'own' ? { student: context.actor.id } : { college: collegeOf(context) };
}

export function auditEntriesInScope(context: ActorContext) {
  return { collegeId: collegeOf(context) };
}

/** An admin has all of the college's terms, and anyone else those of their classes. */
export function termsInScope(context: ActorContext) {
  return context.scope === 'college'
    ? { collegeId: collegeOf(context) }
    : { id: among(sql`select term_id from class where id in (${classIdsInScope(context)})`) };
}
