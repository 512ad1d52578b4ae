import { marksInput } from '@haazir/schema';
import type { AttendanceSession } from '../../db/entities/attendance-session';
import { can } from '../access/capabilities';
import { archived, findSession } from '../access/classes';
import { refuseOutsideOwnDays } from '../access/substitutes';
import type { ActorContext } from '../core/context';
import { DomainError } from '../core/domain-error';
import { command } from '../core/use-case';
import { takeBackMarks, writeMarks } from '../ledger/marks';

async function findMarkable(context: ActorContext, sessionId: string): Promise<AttendanceSession> {
  const session = await findSession(context, sessionId);
  if (session.class.archivedAt) throw archived(session.class);
  await refuseOutsideOwnDays(context, session);
  if (session.startTime > (session.endedAt ?? context.clock.now()))
    throw new DomainError(
      'SESSION_NOT_STARTED',
      'This session has not started, so nobody can be marked in it.',
    );

  return session;
}

export const setMarks = command({
  needs: can.correctAttendance,
  input: marksInput,
  async run(context, { sessionId, ...change }) {
    const session = await findMarkable(context, sessionId);
    await writeMarks(context, session, change);
    return session;
  },
});

export const clearMarks = command({
  needs: can.correctAttendance,
  input: marksInput.omit({ status: true }),
  async run(context, { sessionId, studentIds, reason }) {
    const session = await findMarkable(context, sessionId);
    await takeBackMarks(context, session, { studentIds, reason });
    return session;
  },
});
