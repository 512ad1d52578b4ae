import { HOME_PATHS, OFFICE_PATH, type Role } from '@haazir/schema';
import { fingerprintOf } from '../../sdk/check-in';
import { arrivedBy } from '../arrival';
import { readLogin } from './stored-login';

export interface Wanted {
  next: string;
  /** The fingerprint of the person whose page it was. Nobody's, for a link opened while logged out. */
  of?: string;
}

const opener = readLogin()?.user.id;
let forgotten = false;

/** What the login page is to remember of the address at which this document was opened. */
export function wantedAddress(next: string): Wanted | null {
  return forgotten || arrivedBy() === 'back_forward' ? null : { next, of: opener && fingerprintOf(opener) };
}

export function forgetReturnAddress(): void {
  forgotten = true;
}

/** Where to go after logging in. Only this site's own pages for that role are honoured. */
export function returnAddress(wanted: unknown, role: Role): string {
  const home = HOME_PATHS[role];
  if (typeof wanted !== 'string') return home;
  const allowed = [home, '/account', '/notices', ...(role === 'professor' ? [OFFICE_PATH] : [])];
  // Dots and backslashes could climb out of an allowed path.
  const path = /^[\w/-]+(?=$|[?#])/.exec(wanted)?.[0] ?? '';
  return allowed.some((start) => path === start || path.startsWith(`${start}/`)) ? wanted : home;
}
