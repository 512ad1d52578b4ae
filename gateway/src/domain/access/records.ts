import { type ActorContext, collegeOf } from '../core/context';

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
