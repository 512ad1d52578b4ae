import { DAY, SECOND } from '@haazir/schema';
import { useEffect, useEffectEvent, useState } from 'react';
import type { LiveSessionFragment } from '../../../generated/graphql';

const RETRY_MS = 5 * SECOND;
const LATE_MS = 4 * SECOND;
/** The server accepts a rotating QR for this long after the next one is due. */
const DEAD_MS = 20 * SECOND;

export type Freshness = 'fresh' | 'late' | 'dead';

/**
 * Reads an open session again when its codes change, and says when that is overdue. It goes by the time that has
 * passed, and not by a failure, because a request that hangs reports none.
 */
export function useFreshCodes(
  session: LiveSessionFragment,
  serverTime: string,
  reload: () => void,
): Freshness {
  const due = session.codesChangeAt ?? session.endTime;
  const [missed, setMissed] = useState<{ due: string; freshness: Freshness }>();
  const timeLeft = useEffectEvent(() => Math.max(0, Date.parse(due) - Date.parse(serverTime)));
  const read = useEffectEvent(reload);
  useEffect(() => {
    const left = timeLeft();
    if (left > 7 * DAY) return;
    let retry = setTimeout(function again() {
      read();
      retry = setTimeout(again, RETRY_MS);
    }, left + 100);
    const late = setTimeout(() => setMissed({ due, freshness: 'late' }), left + LATE_MS);
    const dead = setTimeout(() => setMissed({ due, freshness: 'dead' }), left + DEAD_MS);
    return () => [retry, late, dead].forEach(clearTimeout);
  }, [due]);
  return missed?.due === due ? missed.freshness : 'fresh';
}
