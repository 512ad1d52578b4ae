import { adminPath, useCan } from '@haazir/shell/sdk';
import { Page, PathTabs } from '@haazir/shell/ui';

/** Each with the capabilities of which the viewer needs one. A duty holder has Today as their home. */
const SECTIONS = [
  ['', 'Shortage', ['viewStudents']],
  ['/today', 'Today', ['manageCollege']],
  ['/leave', 'Leave', ['viewLeave']],
  ['/corrections', 'Corrections', ['approveChanges', 'viewCollege']],
  ['/rules', 'Rules', ['lockAttendance', 'placeStudents']],
  ['/approvals', 'Approvals', ['manageCollege']],
] as const;

/** One of the pages under Attendance, with the way to the others. */
export function AttendanceSection({ children, ...page }: Parameters<typeof Page>[0]) {
  const can = useCan();
  const offered = SECTIONS.filter(([, , needs]) => needs.some(can));
  return (
    <Page {...page}>
      <PathTabs
        label="Attendance"
        tabs={offered.map(([path, label]) => [adminPath(`/attendance${path}`), label])}
      />
      {children}
    </Page>
  );
}
