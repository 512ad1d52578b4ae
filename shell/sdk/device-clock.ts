// A phone's clock may be wrong. What is done with no network is timed by it, and corrected when it is sent. No React.

import { MINUTE } from '@haazir/schema';

export const CLOCK_KEY = 'haazir.clock';

/** The server's time when it was last heard, and how far that was ahead of this device's. */
export interface ClockReading {
  serverTime: number;
  offset: number;
}

export function noteServerTime(serverTime: string): ClockReading {
  const reading = { serverTime: Date.parse(serverTime), offset: Date.parse(serverTime) - Date.now() };
  localStorage.setItem(CLOCK_KEY, JSON.stringify(reading));
  return reading;
}

export function lastClockReading(): ClockReading | undefined {
  return (JSON.parse(localStorage.getItem(CLOCK_KEY) ?? 'null') as ClockReading | null) ?? undefined;
}

/**
 * What to add to a device's `moment` for the server's time, from the readings before and after it. The earlier one holds,
 * since a phone often sets its clock when the network returns, unless it would put the moment outside the two.
 */
export function offsetAt(moment: number, before: ClockReading | undefined, after: ClockReading): number {
  const fits = ({ offset, serverTime }: ClockReading) =>
    moment + offset >= serverTime - MINUTE && moment + offset <= after.serverTime + MINUTE;
  return before && fits(before) ? before.offset : after.offset;
}
