import { AuditAction, auditFilterInput, pageInput, startOfDay, startOfNextDay, zoneOf } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { AuditEntry } from '../../db/entities/audit-entry';
import { among, containing, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { auditEntriesInScope } from '../access/records';
import { byId } from '../core/by-id';
import { findPage } from '../core/paging';
import { query } from '../core/use-case';

/** Entries whose values name a subject or a class. */
const NAMING: AuditAction[] = [
  'subject.created',
  'subject.updated',
  'subject.deleted',
  'class.updated',
  'student.moved',
];

function namingClass(text: string) {
  const like = { $ilike: containing(text) };
  return { $or: [{ className: like }, { action: NAMING, $or: [{ oldValue: like }, { newValue: like }] }] };
}

/** Newest first. A name is found wherever an entry shows it, and a person by exact address or roll number too. */
export const listAuditEntries = query({
  needs: can.viewAuditTrail,
  input: auditFilterInput.safeExtend(pageInput.shape),
  async run(context, { person, class: named, action, from, to, ...request }) {
    const { collegeId } = auditEntriesInScope(context);
    const name = { $ilike: containing(person ?? '') };
    const known = () =>
      among(
        sql`select id from user_account where college_id = ${collegeId} and lower(${person ?? ''}) in (email, lower(roll_number))`,
      );
    const where = {
      collegeId,
      ...(person && {
        $or: [
          { actorName: name },
          { personName: name },
          { oldValue: name },
          { newValue: name },
          { reason: name },
          { actorId: known() },
          { personId: known() },
        ],
      }),
      ...(action && { action: action as AuditAction }),
      $and: [
        ...(named ? [namingClass(named)] : []),
        ...(from ? [{ createdAt: { $gte: startOfDay(from, zoneOf(context.actor)) } }] : []),
        ...(to ? [{ createdAt: { $lt: startOfNextDay(to, zoneOf(context.actor)) } }] : []),
      ],
    };
    const page = await findPage(context.em, AuditEntry, { where, orderBy: { createdAt: 'desc' } }, request);
    const sessions = byId(
      await context.em.find(AttendanceSession, {
        id: page.items.flatMap(({ sessionId }) => sessionId ?? []),
      }),
    );
    return {
      ...page,
      items: page.items.map((entry) => ({
        ...entry,
        sessionStart: sessions.get(entry.sessionId ?? '')?.startTime,
      })),
    };
  },
});
