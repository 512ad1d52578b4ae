import { HOME_PATHS, OFFICE_PATH } from '@haazir/schema';
import type { HostUser } from './contract';

let root = HOME_PATHS.college_admin;

/** Where one of the admin's pages or files is for the signed-in user: under `/admin`, or for a duty holder `/office`. */
export function adminPath(path = ''): string {
  return root + path;
}

export function followSeatOf({ role }: HostUser): void {
  root = role === 'college_admin' ? HOME_PATHS.college_admin : OFFICE_PATH;
}
