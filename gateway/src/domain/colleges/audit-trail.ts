import {
  AuditAction,
  auditFilterInput,
  pageInput,
  startOfIndiaDay,
  startOfNextIndiaDay,
} from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { AuditEntry } from '../../db/entities/audit-entry';
import { among, containing, sql } from '../../db/sql';
import { byId } from '../core/by-id';
import { collegeOf } from '../core/context';
import { findPage } from '../core/paging';
import { query } from '../core/use-case';

/** Newest first. A person is found as the one who acted or was acted on: by name, or by exact address or roll number. */
export const listAuditEntries = query({
  roles: ['college_admin'],
  input: auditFilterInput.safeExtend(pageInput.shape),
  async run(context, { person, class: named, action, from, to, ...request }) {
    const collegeId = collegeOf(context);
    const name = { $ilike: containing(person ?? '') };
    const known = () =>
      among(
        sql`select id from user_account where college_id = ${collegeId} and lower(${person ?? ''}) in (email, lower(roll_number))`,
      );
    const where = {
      collegeId,
      ...(person && {
        $or: [{ actorName: name }, { personName: name }, { actorId: known() }, { personId: known() }],
      }),
      ...(action && { action: action as AuditAction }),
      ...(named && { className: { $ilike: containing(named) } }),
      $and: [
        ...(from ? [{ createdAt: { $gte: startOfIndiaDay(from) } }] : []),
        ...(to ? [{ createdAt: { $lt: startOfNextIndiaDay(to) } }] : []),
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
