import { HOME_PATHS, type Role } from '@haazir/schema';

/** Where to go after logging in. Only this site's own pages for that role are honoured. */
export function returnAddress(wanted: unknown, role: Role): string {
  const home = HOME_PATHS[role];
  if (typeof wanted !== 'string') return home;
  const allowed = [home, '/account'];
  // Dots and backslashes could climb out of an allowed path.
  const path = /^[\w/-]+(?=$|[?#])/.exec(wanted)?.[0] ?? '';
  return allowed.some((start) => path === start || path.startsWith(`${start}/`)) ? wanted : home;
}
