import { OFFICE_PATH } from '@haazir/schema';
import { can } from '../../domain/access/capabilities';
import type { Capability } from '../../domain/core/capability';
import type { Route } from '../route';

// `/admin` is for admins alone. The files that a duty needs have a second address, under `/office`.

const OPEN_TO: [path: RegExp, needs: Capability][] = [
  [/^\/((shortage|eligibility|monthly|sections)\.|publications)/, can.viewStudents],
  [/^\/classes\/:id\/register\./, { ...can.viewAttendance, professor: undefined }],
  [/^\/users\/(import|activation-links)/, can.managePeople],
  [/^\/classes\/import/, can.allotClasses],
  [/^\/figures\/import/, can.placeStudents],
  [/^\/timetable\/import/, can.manageTimetable],
];

export function officeRoutesAmong(routes: Route[]): Route[] {
  return routes.flatMap((route) => {
    const [method, path] = route.call.split(' /admin') as [`${'GET' | 'POST'}`, string?];
    const role = OPEN_TO.find(([pattern]) => path && pattern.test(path))?.[1];
    return role ? { ...route, role, call: `${method} ${OFFICE_PATH}${path}` as const } : [];
  });
}
