import { formatSpan, id, pastStartProblems, redateInput, zoneOf } from '@haazir/schema';
import { can } from '../access/capabilities';
import { refuseOutsideOwnDays } from '../access/substitutes';
import { DomainError, refuseInvalid } from '../core/domain-error';
import { command } from '../core/use-case';
import { changeFigures, type FigureChange, toSession } from '../ledger/gate';
import { stateOf } from '../ledger/session-timing';
import { lockSessionForUpdate } from './for-update';
import { relink } from './lecture-link';
import { refuseSameTimes } from './start';

/** Moves a session that has ended to when it really took place. It keeps its length and its marks. */
export const redateSession = command({
  needs: can.correctAttendance,
  input: redateInput.extend({ id: id() }),
  async run(context, { id: sessionId, startTime, reason }) {
    const session = await lockSessionForUpdate(context, sessionId);
    const now = context.clock.now();
    if (stateOf(session, now) === 'open')
      throw new DomainError('CONFLICT', 'This session has not ended. Edit its times instead.');
    if (session.endedAt && session.endedAt < session.startTime)
      throw new DomainError('CONFLICT', 'This session was ended before it began, so it was never held.');
    const shift = +startTime - +session.startTime;
    if (shift === 0) return session;
    const endTime = new Date(+session.endTime + shift);
    refuseInvalid(pastStartProblems({ startTime }, now));
    await refuseOutsideOwnDays(context, { class: session.class, startTime });
    await refuseSameTimes(context, session.class, { startTime, endTime });
    const reach = shift < 0 ? startTime : session.startTime;
    const change: FigureChange = {
      ...toSession({ class: session.class, startTime: reach }, 'Session re-dated'),
      action: 'session.redated',
      sessionId,
      oldValue: formatSpan(session.startTime, session.endTime, zoneOf(session.class.term)),
      newValue: formatSpan(startTime, endTime, zoneOf(session.class.term)),
      reason,
    };
    // Wherever it lands, it stays ended.
    const end = Math.min(+(session.endedAt ?? session.endTime) + shift, +now);
    return changeFigures(context, change, async () => {
      await relink(context, session, startTime);
      return Object.assign(session, {
        startTime,
        endTime,
        endedAt: session.endedAt || endTime >= now ? new Date(end) : null,
      });
    });
  },
});
