import { type AuditAction, className } from '@haazir/schema';
import { AuditEntry } from '../../db/entities/audit-entry';
import type { Class } from '../../db/entities/class';
import { execute, sql } from '../../db/sql';
import type { Context } from './context';

interface Change {
  class?: Class;
  sessionId?: string;
  person?: { id: string; name: string; college?: { id: string } | null };
  oldValue?: string | null;
  newValue?: string | null;
  reason?: string;
}

/** Adds to the audit trail, in the caller's transaction. With no actor, a link's holder or the server made the change. */
export function audit({ em, actor, address, clock }: Context, action: AuditAction, change: Change): void {
  const { class: subjectClass, person } = change;
  em.create(AuditEntry, {
    createdAt: clock.now(),
    action,
    collegeId: subjectClass ? subjectClass.college?.id : (person?.college?.id ?? actor?.collegeId),
    actorId: actor?.id,
    actorName: actor?.name ?? (address && person ? person.name : 'Haazir'),
    personId: person?.id,
    personName: person?.name,
    classId: subjectClass?.id,
    className: subjectClass && `${subjectClass.subjectCode} ${className(subjectClass)}`,
    sessionId: change.sessionId,
    oldValue: change.oldValue,
    newValue: change.newValue,
    reason: change.reason,
  });
}

/** The same entry for each of any number of the actor's college's people, in one statement. */
export async function auditEach(
  { em, actor, clock }: Context,
  action: AuditAction,
  people: { id: string; name: string; value: string }[],
  reason?: string,
): Promise<void> {
  const records = JSON.stringify(people.map(({ id, name, value }) => ({ id, name, value })));
  await execute(
    em,
    sql`insert into audit_entry (id, created_at, college_id, action, actor_id, actor_name, person_id, person_name, new_value, reason)
        select gen_random_uuid(), ${clock.now()}, ${actor?.collegeId ?? null}, ${action}, ${actor?.id ?? null}, ${actor?.name ?? ''}, id, name, value, ${reason ?? null}
        from json_to_recordset(${records}) as person (id uuid, name text, value text)`,
  );
}
