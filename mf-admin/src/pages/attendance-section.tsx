import { Page, PathTabs } from '@haazir/shell/ui';

const SECTIONS = [
  ['/admin/attendance', 'Shortage'],
  ['/admin/attendance/leave', 'Leave'],
  ['/admin/attendance/corrections', 'Corrections'],
  ['/admin/attendance/rules', 'Rules'],
] as const;

/** One of the pages under Attendance, with the way to the others. */
export function AttendanceSection({ children, ...page }: Parameters<typeof Page>[0]) {
  return (
    <Page {...page}>
      <PathTabs label="Attendance" tabs={SECTIONS} />
      {children}
    </Page>
  );
}
