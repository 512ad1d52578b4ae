import { keptScanInput, MINUTE } from '@haazir/schema';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { findBySql } from '../../db/find-by-sql';
import { sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { classIdsInScope } from '../access/classes';
import { DomainError } from '../core/domain-error';
import { command } from '../core/use-case';
import { parseQr, wasShownAround } from '../sessions/codes';
import { askCorrection } from './corrections';

/** How far out a phone's corrected clock may still be. */
const LEEWAY = 5 * MINUTE;

/**
 * A scan that could not be sent when it was made. It becomes an "I was there", and never a mark: a forwarded photo of
 * the QR would look the same. Null when the student is marked already.
 */
export const requestByKeptScan = command({
  needs: can.attend,
  input: keptScanInput,
  async run(context, { qrToken, scannedAt }) {
    const qr = parseQr(qrToken);
    const now = context.clock.now();
    const [session] = await findBySql(
      context.em,
      AttendanceSession,
      sql`select * from attendance_session s where handle = ${qr?.handle ?? ''} and class_id in (${classIdsInScope(context)})
        order by exists (select from enrollment where class_id = s.class_id and student_id = ${context.actor.id} and status = 'approved') desc, class_id`,
    );
    if (!qr || !session || !wasShownAround(session, qr.signature, scannedAt, LEEWAY))
      throw new DomainError(
        'WRONG_CODE',
        'This QR was not being shown for a class of yours when it was scanned. If you were there, tell your professor.',
        { field: 'qrToken' },
      );
    return askCorrection(context, session, {
      details: 'Scanned the QR with no signal.',
      scannedAt: scannedAt > now ? now : scannedAt,
    });
  },
});
