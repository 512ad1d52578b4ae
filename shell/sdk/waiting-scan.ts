// Shared with the check-in page, so nothing here may import React.

import { CLAIM_MINUTES, HOUR, MINUTE } from '@haazir/schema';
import { fingerprintOf } from './check-in';

const KEY = 'haazir.claim';
/** How long an expired scan is still worth a word. */
const REMEMBERED_MS = 12 * HOUR;

export const CHECK_IN_PATH = '/c';

/** A scan that waits for its student to log in, register or join. A browser holds one. */
export interface WaitingScan {
  secret: string;
  classId: string;
  className: string;
  college: { id: string; name: string; selfRegistration: boolean } | null;
  expiresAt: string;
  qrToken: string;
  /** By this device's clock, which need not agree with the server's. */
  madeAt: number;
  /** The fingerprint of the student whose it is known to be. */
  owner?: string;
  /** That of whoever had used this browser last, when it was made. */
  lastUser?: string;
}

/** The scan, unless it is someone else's. Nobody's id stands for a visitor who is not logged in. */
export function readWaitingScan(userId?: string): (WaitingScan & { expired: boolean }) | null {
  try {
    const scan = JSON.parse(localStorage.getItem(KEY) ?? '') as WaitingScan;
    const age = Date.now() - scan.madeAt;
    const open = !scan.owner || (userId !== undefined && scan.owner === fingerprintOf(userId));
    return open && age < REMEMBERED_MS ? { ...scan, expired: age >= CLAIM_MINUTES * MINUTE } : null;
  } catch {
    return null;
  }
}

/** With `ownerId`, nobody else is ever offered it. */
export function keepWaitingScan(scan: WaitingScan, ownerId?: string): WaitingScan {
  const kept = { ...scan, owner: ownerId && fingerprintOf(ownerId) };
  localStorage.setItem(KEY, JSON.stringify(kept));
  return kept;
}

export function clearWaitingScan(): void {
  localStorage.removeItem(KEY);
}

/** Once a student is marked in a class some other way, a scan that waits for it has nothing left to do. */
export function settleWaitingScan(userId: string, classId: string): void {
  if (readWaitingScan(userId)?.classId === classId) clearWaitingScan();
}

export function expiryNotice({ className }: WaitingScan): string {
  return `The scan for ${className} expired after ${CLAIM_MINUTES} minutes, and did not count. Scan again, or ask your professor.`;
}
