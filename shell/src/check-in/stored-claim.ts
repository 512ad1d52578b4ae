import { CLAIM_MINUTES, MINUTE } from '@haazir/schema';

const KEY = 'haazir.claim';

export const CHECK_IN_PATH = '/c';
export const DIGITS_HINT =
  'Already logged in somewhere else on this phone? Open Haazir there and type the 6 digits.';

/** A scan that waits for its student to log in, register or join. */
export interface StoredClaim {
  secret: string;
  className: string;
  college: { id: string; name: string } | null;
  qrToken: string;
  /** By this device's clock, which need not agree with the server's. */
  madeAt: number;
}

export function readClaim(): StoredClaim | null {
  try {
    const claim = JSON.parse(localStorage.getItem(KEY) ?? '') as StoredClaim;
    return Date.now() - claim.madeAt < CLAIM_MINUTES * MINUTE ? claim : null;
  } catch {
    return null;
  }
}

export function storeClaim(claim: StoredClaim): StoredClaim {
  localStorage.setItem(KEY, JSON.stringify(claim));
  return claim;
}

export function clearClaim(): void {
  localStorage.removeItem(KEY);
}
