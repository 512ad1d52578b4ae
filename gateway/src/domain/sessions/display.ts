import { idsInput } from '@haazir/schema';
import { toDataURL } from 'qrcode';
import { AttendanceSession } from '../../db/entities/attendance-session';
import { findBySql } from '../../db/find-by-sql';
import { anyOf, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { isSessionInScope } from '../access/classes';
import { byId } from '../core/by-id';
import { query } from '../core/use-case';
import { stateOf } from '../ledger/session-timing';
import { passCodeOf, qrTokenOf } from './codes';

interface SessionCodes {
  id: string;
  passCode: string;
  qrLink: string;
}

/** The codes of open sessions. They mark people present, so only the professor gets them, and never read-only. */
export const readSessionCodes = query({
  needs: can.takeAttendance,
  input: idsInput,
  async run(context, { ids }): Promise<Map<string, SessionCodes>> {
    if (context.actor.readOnly) return new Map();
    const now = context.clock.now();
    const sessions = await findBySql(
      context.em,
      AttendanceSession,
      sql`select * from attendance_session s where id = ${anyOf(ids)} and ${isSessionInScope(context)}`,
    );
    return byId(
      sessions
        .filter((session) => stateOf(session, now) === 'open')
        .map((session) => ({
          id: session.id,
          passCode: passCodeOf(session, now),
          qrLink: `${context.site.publicUrl}/c#${qrTokenOf(session, now)}`,
        })),
    );
  },
});

/** A PNG data URL, black on white with the four-module margin that scanners need. */
export function qrImageOf({ qrLink }: SessionCodes): Promise<string> {
  return toDataURL(qrLink, { errorCorrectionLevel: 'M', margin: 4, scale: 8 });
}
