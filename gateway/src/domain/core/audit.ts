import { AuditEntry } from '../../db/entities/audit-entry';
import type { Class } from '../../db/entities/class';
import type { Context } from './context';

export type AuditAction =
  | 'admin.declined'
  | 'class.deleted'
  | 'college.updated'
  | 'mark.set'
  | 'policy.updated'
  | 'session.deleted'
  | 'session.recorded'
  | 'session.reopened'
  | 'session.updated'
  | 'subject.deleted'
  | 'user.confirmed'
  | 'user.created'
  | 'user.deleted'
  | 'user.password_reset';

interface Change {
  class?: Class;
  sessionId?: string;
  person?: { id: string; name: string; college?: { id: string } | null };
  oldValue?: string | null;
  newValue?: string | null;
  reason?: string;
}

/** Adds to the audit trail, in the caller's transaction. With no actor, the change came from the command line. */
export function audit({ em, actor, clock }: Context, action: AuditAction, change: Change): void {
  const { class: subjectClass, person } = change;
  em.create(AuditEntry, {
    createdAt: clock.now(),
    action,
    collegeId: subjectClass ? subjectClass.college?.id : (actor?.collegeId ?? person?.college?.id),
    actorId: actor?.id,
    actorName: actor?.name ?? 'Server operator',
    personId: person?.id,
    personName: person?.name,
    classId: subjectClass?.id,
    className: subjectClass && `${subjectClass.subjectName} (${subjectClass.subjectCode})`,
    sessionId: change.sessionId,
    oldValue: change.oldValue,
    newValue: change.newValue,
    reason: change.reason,
  });
}
