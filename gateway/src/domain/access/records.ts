import { among, type Sql, sql } from '../../db/sql';
import { type ActorContext, collegeOf } from '../core/context';
import { classIdsInScope } from './classes';
import { studentsByDuty } from './duties';

// ORM conditions for what hangs on a college, and not on a class.

export function subjectsInScope(context: ActorContext) {
  return { college: collegeOf(context) };
}

/** A condition on leave `l`. */
export function isLeaveInScope(context: ActorContext): Sql {
  if (context.scope === 'own') return sql`l.student_id = ${context.actor.id}`;
  const ofCollege = sql`l.college_id = ${collegeOf(context)}`;
  return context.scope === 'college'
    ? ofCollege
    : sql`(${ofCollege} and l.student_id in (${studentsByDuty(context)}))`;
}

export function leaveInScope(context: ActorContext) {
  return { id: among(sql`select id from leave_request l where ${isLeaveInScope(context)}`) };
}

export function auditEntriesInScope(context: ActorContext) {
  return { collegeId: collegeOf(context) };
}

/** An admin or a duty holder has all of the college's terms, and anyone else those of their classes. */
export function termsInScope(context: ActorContext) {
  return context.scope === 'college' || context.duties.length > 0
    ? { collegeId: collegeOf(context) }
    : { id: among(sql`select term_id from class where id in (${classIdsInScope(context)})`) };
}
