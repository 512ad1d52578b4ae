// Calls that wait on this device until the server can be reached. The shell sends them, from any page. No React.

import { type ClockReading, lastClockReading } from './device-clock';
import { shelf } from './shelf';

export interface UnsentCall {
  id: string;
  /** Such as "roll", for counting them. */
  noun: string;
  /** Such as "The roll for Physics". It names no student. */
  label: string;
  /** A mutation that is harmless to repeat, with its payload aliased as `result` and asked for `userErrors { message }`. */
  mutation: string;
  variables: object;
  /** More variables: moments by this device's clock, which are corrected when they are sent. */
  moments: Record<string, number>;
  clock?: ClockReading;
  /** What to say once it has gone. */
  sentMessage?: string;
  /** Its own page is still trying, until this moment by the device's clock. */
  notBefore?: number;
  /** The server's words, if it has refused it. It then waits for its owner to try again, or to discard it. */
  refusal?: string;
}

export const unsentCalls = shelf<UnsentCall>('unsent', 'work');

export function sendWhenPossible(userId: string, call: UnsentCall): Promise<void> {
  return unsentCalls.put(userId, { clock: lastClockReading(), ...call });
}
