import { adminPath, defineRemote, useCan } from '@haazir/shell/sdk';
import { FrameSearch } from '@haazir/shell/staff';
import { type NavItem, NotFoundPage, Workspace } from '@haazir/shell/ui';
import {
  BookOpen,
  Building2,
  CalendarDays,
  CalendarRange,
  ClipboardCheck,
  GraduationCap,
  LayoutDashboard,
  Presentation,
  Users,
} from 'lucide-react';
import { Route, Routes } from 'react-router';
import { DashboardPage } from './pages/dashboard-page';
import { PAGES, TodayPage } from './routes';

const NAV: NavItem[] = [
  { to: 'attendance', label: 'Attendance', icon: ClipboardCheck },
  { to: 'exams', label: 'Exams', icon: GraduationCap, deskOnly: true },
  { to: 'timetable', label: 'Timetable', icon: CalendarDays },
  { to: 'terms', label: 'Terms', icon: CalendarRange, deskOnly: true },
  { to: 'subjects', label: 'Subjects', icon: BookOpen, deskOnly: true },
  { to: 'classes', label: 'Classes', icon: Presentation },
  { to: 'users', label: 'Users', icon: Users },
  { to: 'colleges', label: 'College', icon: Building2 },
];

function AdminPages() {
  const can = useCan();
  const isAdmin = can('manageCollege');
  const pages = PAGES.filter(([, , needs]) => can(needs));
  const items = [
    { to: adminPath(), label: isAdmin ? 'Overview' : 'Today', icon: LayoutDashboard },
    ...NAV.filter(({ to }) => pages.some(([path]) => path === to)).map((item) => ({
      ...item,
      to: adminPath(`/${item.to}`),
      deskOnly: isAdmin && item.deskOnly,
    })),
  ];
  return (
    <Workspace items={items} wide>
      <FrameSearch />
      <Routes>
        <Route index element={isAdmin ? <DashboardPage /> : <TodayPage />} />
        {pages.map(([path, Shown]) => (
          <Route key={path} path={path} element={<Shown />} />
        ))}
        <Route path="*" element={<NotFoundPage home={adminPath()} />} />
      </Routes>
    </Workspace>
  );
}

export const remote = defineRemote(AdminPages);
