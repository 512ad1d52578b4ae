import { className, qrInput } from '@haazir/schema';
import { executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { query } from '../core/use-case';
import { parseQr } from '../sessions/codes';
import { candidatesByHandle } from './candidates';

/** What has become of the student's scan of a QR. It only reads, so the QR may be long expired. */
export const readOwnScan = query({
  needs: can.attend,
  input: qrInput.pick({ qrToken: true }),
  async run(context, { qrToken }) {
    const qr = parseQr(qrToken);
    const [candidate] = qr ? await candidatesByHandle(context, qr.handle) : [];
    if (!candidate) return null;
    const { sessionId, classId, enrollment, mark, markedAt } = candidate;
    const { held, rejected } = await executeOne<{ held: boolean; rejected: boolean }>(
      context.em,
      sql`select exists (select from held_scan h join enrollment e on e.id = h.enrollment_id and e.status = 'pending'
                         where h.session_id = ${sessionId} and e.student_id = ${context.actor.id})
                   or exists (select from correction_request where session_id = ${sessionId} and student_id = ${context.actor.id}
                              and doubt is not null and state = 'pending') as held,
                 exists (select from rejected_join where class_id = ${classId} and student_id = ${context.actor.id}) as rejected`,
    );
    const named = {
      className: className(candidate),
      subjectCode: candidate.subjectCode,
      timeZone: candidate.timeZone,
    };
    if (enrollment) return { ...named, mark, markedAt, held, rejected: false };
    return rejected ? { ...named, mark: null, markedAt: null, held, rejected } : null;
  },
});
