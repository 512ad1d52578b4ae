import { defineRemote, lazyPage, useHost } from '@haazir/shell/sdk';
import { type NavItem, NotFoundPage, useUrlParam, Workspace } from '@haazir/shell/ui';
import { BookOpen, GraduationCap, Inbox, Plus, ScanLine } from 'lucide-react';
import { Route, Routes } from 'react-router';
import { DashboardPage } from './pages/dashboard-page';

const JoinClassPage = lazyPage(() => import('./pages/join-class-page'), 'JoinClassPage');
const MarkPage = lazyPage(() => import('./pages/mark-page'), 'MarkPage');
const HistoryPage = lazyPage(() => import('./pages/history-page'), 'HistoryPage');

const RequestsPage = lazyPage(() => import('./pages/requests-page'), 'RequestsPage');

const TimetablePage = lazyPage(() => import('./pages/timetable-page'), 'TimetablePage');
const PastTermsPage = lazyPage(() => import('./pages/past-terms-page'), 'PastTermsPage');
const ExamsPage = lazyPage(() => import('./pages/exams-page'), 'ExamsPage');

const NAV: NavItem[] = [
  { to: '/student', label: 'Classes', icon: BookOpen },
  { to: '/student/scan-qr', label: 'Mark Attendance', icon: ScanLine, main: true },
  { to: '/student/requests', label: 'Requests', icon: Inbox },
  { to: '/student/join-class', label: 'Join', icon: Plus },
];

const EXAMS: NavItem = { to: '/student/exams', label: 'Exams', icon: GraduationCap };

function StudentPages() {
  const hasCollege = useHost().user.collegeName !== null;
  const archived = useUrlParam('show')[0] === 'archived';
  return (
    <Workspace items={hasCollege ? [...NAV, EXAMS] : NAV}>
      <Routes>
        <Route index element={archived ? <PastTermsPage /> : <DashboardPage />} />
        <Route path="join-class" element={<JoinClassPage />} />
        <Route path="requests" element={<RequestsPage />} />
        <Route path="exams" element={<ExamsPage />} />
        <Route path="timetable" element={<TimetablePage />} />
        <Route path="scan-qr" element={<MarkPage />} />
        <Route path="classes/:id/attendance" element={<HistoryPage />} />
        <Route path="*" element={<NotFoundPage home="/student" />} />
      </Routes>
    </Workspace>
  );
}

export const remote = defineRemote(StudentPages);
