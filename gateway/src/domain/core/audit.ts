import { type AuditAction, className } from '@haazir/schema';
import type { Class } from '../../db/entities/class';
import { execute, ROWS_A_STATEMENT, sql } from '../../db/sql';
import { inParts } from '../../scheduling/in-turns';
import type { Context } from './context';

export interface AuditDetails {
  class?: Class;
  sessionId?: string;
  person?: { id: string; name: string; college?: { id: string } | null };
  oldValue?: string | null;
  newValue?: string | null;
  reason?: string;
}

/** Adds to the audit trail, in the caller's transaction. With no actor, a link's holder or the server made the change. */
export function audit(
  { trail, actor, address, clock }: Context,
  action: AuditAction,
  change: AuditDetails,
): void {
  if (!trail) throw new Error('An audit entry needs a transaction');
  const { class: subjectClass, person } = change;
  trail.push({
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

/** Stores a transaction's entries in a few statements, however many an import has made. */
export async function storeTrail({ em, trail = [] }: Context): Promise<void> {
  for (const part of inParts(trail, ROWS_A_STATEMENT))
    await execute(
      em,
      sql`insert into audit_entry (id, created_at, college_id, action, actor_id, actor_name, person_id, person_name,
          class_id, class_name, session_id, old_value, new_value, reason)
        select gen_random_uuid(), * from json_to_recordset(${JSON.stringify(part)}) as entry (
          "createdAt" timestamptz, "collegeId" uuid, action text, "actorId" uuid, "actorName" text, "personId" uuid, "personName" text,
          "classId" uuid, "className" text, "sessionId" uuid, "oldValue" text, "newValue" text, reason text)`,
    );
}
