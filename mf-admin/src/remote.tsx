import { defineRemote, lazyPage } from '@haazir/shell/sdk';
import { type NavItem, NotFoundPage, Workspace } from '@haazir/shell/ui';
import {
  BookOpen,
  Building2,
  CalendarDays,
  CalendarRange,
  ClipboardCheck,
  LayoutDashboard,
  Presentation,
  Users,
} from 'lucide-react';
import { Route, Routes } from 'react-router';
import { DashboardPage } from './pages/dashboard-page';

const CollegePage = lazyPage(() => import('./pages/college-page'), 'CollegePage');
const SubjectsPage = lazyPage(() => import('./pages/subjects-page'), 'SubjectsPage');
const ClassesPage = lazyPage(() => import('./pages/classes-page'), 'ClassesPage');
const UsersPage = lazyPage(() => import('./pages/users-page'), 'UsersPage');
const InvitePage = lazyPage(() => import('./pages/invite-page'), 'InvitePage');
const ClassSettingsPage = lazyPage(() => import('./pages/class-settings-page'), 'ClassSettingsPage');
const RegisterPage = lazyPage(() => import('./pages/register-page'), 'RegisterPage');
const AuditPage = lazyPage(() => import('./pages/audit-page'), 'AuditPage');

// Pages that share most of their parts come in one file, or each would carry a copy of them.
const ImportPeoplePage = lazyPage(
  () => import(/* webpackChunkName: 'import' */ './pages/import-people-page'),
  'ImportPeoplePage',
);
const ImportClassesPage = lazyPage(
  () => import(/* webpackChunkName: 'import' */ './pages/import-classes-page'),
  'ImportClassesPage',
);
const ImportFiguresPage = lazyPage(
  () => import(/* webpackChunkName: 'import' */ './pages/import-figures-page'),
  'ImportFiguresPage',
);
const ImportTimetablePage = lazyPage(
  () => import(/* webpackChunkName: 'import' */ './pages/import-timetable-page'),
  'ImportTimetablePage',
);
const timetablePages = () => import('./pages/timetable-pages');
const WeekPage = lazyPage(timetablePages, 'WeekPage');
const UntakenPage = lazyPage(timetablePages, 'UntakenPage');
const CalendarPage = lazyPage(timetablePages, 'CalendarPage');
const BellsPage = lazyPage(timetablePages, 'BellsPage');
const ShortagePage = lazyPage(
  () => import(/* webpackChunkName: 'attendance' */ './pages/shortage-page'),
  'ShortagePage',
);
const ShortagePrintPage = lazyPage(
  () => import(/* webpackChunkName: 'attendance' */ './pages/shortage-print-page'),
  'ShortagePrintPage',
);
const LeavePage = lazyPage(
  () => import(/* webpackChunkName: 'attendance' */ './pages/leave-page'),
  'LeavePage',
);
const CorrectionsPage = lazyPage(
  () => import(/* webpackChunkName: 'attendance' */ './pages/corrections-page'),
  'CorrectionsPage',
);
const RulesPage = lazyPage(() => import(/* webpackChunkName: 'terms' */ './pages/rules-page'), 'RulesPage');
const TermsPage = lazyPage(() => import(/* webpackChunkName: 'terms' */ './pages/terms-page'), 'TermsPage');
const TermPage = lazyPage(() => import(/* webpackChunkName: 'terms' */ './pages/term-page'), 'TermPage');
const NextTermPage = lazyPage(
  () => import(/* webpackChunkName: 'terms' */ './pages/next-term-page'),
  'NextTermPage',
);
const DepartmentsPage = lazyPage(
  () => import(/* webpackChunkName: 'terms' */ './pages/departments-page'),
  'DepartmentsPage',
);

const NAV: NavItem[] = [
  { to: '/admin', label: 'Overview', icon: LayoutDashboard },
  { to: '/admin/attendance', label: 'Attendance', icon: ClipboardCheck },
  { to: '/admin/timetable', label: 'Timetable', icon: CalendarDays },
  { to: '/admin/terms', label: 'Terms', icon: CalendarRange },
  { to: '/admin/subjects', label: 'Subjects', icon: BookOpen, deskOnly: true },
  { to: '/admin/classes', label: 'Classes', icon: Presentation },
  { to: '/admin/users', label: 'Users', icon: Users },
  { to: '/admin/colleges', label: 'College', icon: Building2 },
];

function AdminPages() {
  return (
    <Workspace items={NAV}>
      <Routes>
        <Route index element={<DashboardPage />} />
        <Route path="colleges" element={<CollegePage />} />
        <Route path="colleges/departments" element={<DepartmentsPage />} />
        <Route path="terms" element={<TermsPage />} />
        <Route path="terms/next" element={<NextTermPage />} />
        <Route path="terms/:id" element={<TermPage />} />
        <Route path="timetable" element={<WeekPage />} />
        <Route path="timetable/untaken" element={<UntakenPage />} />
        <Route path="timetable/calendar" element={<CalendarPage />} />
        <Route path="timetable/bells" element={<BellsPage />} />
        <Route path="timetable/import" element={<ImportTimetablePage />} />
        <Route path="subjects" element={<SubjectsPage />} />
        <Route path="classes" element={<ClassesPage />} />
        <Route path="classes/import" element={<ImportClassesPage />} />
        <Route path="classes/:id/settings" element={<ClassSettingsPage />} />
        <Route path="classes/:id/register" element={<RegisterPage />} />
        <Route path="classes/:id/import" element={<ImportFiguresPage />} />
        <Route path="attendance" element={<ShortagePage />} />
        <Route path="attendance/print" element={<ShortagePrintPage />} />
        <Route path="attendance/leave" element={<LeavePage />} />
        <Route path="attendance/corrections" element={<CorrectionsPage />} />
        <Route path="attendance/rules" element={<RulesPage />} />
        <Route path="attendance/import" element={<ImportFiguresPage />} />
        <Route path="audit" element={<AuditPage />} />
        <Route path="users" element={<UsersPage />} />
        <Route path="users/import" element={<ImportPeoplePage />} />
        <Route path="users/invite" element={<InvitePage />} />
        <Route path="*" element={<NotFoundPage home="/admin" />} />
      </Routes>
    </Workspace>
  );
}

export const remote = defineRemote(AdminPages);
