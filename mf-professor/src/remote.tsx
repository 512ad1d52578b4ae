import { defineRemote, lazyPage, useHost } from '@haazir/shell/sdk';
import { FrameSearch } from '@haazir/shell/staff';
import { type NavItem, NotFoundPage, Workspace } from '@haazir/shell/ui';
import { BookOpen, Inbox, Plus } from 'lucide-react';
import { Route, Routes } from 'react-router';
import { DashboardPage } from './pages/dashboard-page';

const CreateClassPage = lazyPage(() => import('./pages/create-class-page'), 'CreateClassPage');
const ClassPage = lazyPage(() => import('./pages/class-page'), 'ClassPage');
const StartSessionPage = lazyPage(() => import('./pages/start-session-page'), 'StartSessionPage');
const ReportPage = lazyPage(() => import('./pages/report-page'), 'ReportPage');

const ClassSettingsPage = lazyPage(() => import('./pages/class-settings-page'), 'ClassSettingsPage');
const RequestsPage = lazyPage(() => import('./pages/requests-page'), 'RequestsPage');
const RecordPage = lazyPage(() => import('./pages/record-page'), 'RecordPage');
const RollCallPage = lazyPage(() => import('./pages/roll-call-page'), 'RollCallPage');
const RollSheetPage = lazyPage(() => import('./pages/roll-sheet-page'), 'RollSheetPage');
const TimetablePage = lazyPage(() => import('./pages/timetable-page'), 'TimetablePage');
const RosterPage = lazyPage(() => import('./pages/roster-page'), 'RosterPage');
const ProjectorPage = lazyPage(() => import('./pages/projector-page'), 'ProjectorPage');

const StudentPage = lazyPage(() => import('./pages/people-pages'), 'StudentPage');
const SearchPage = lazyPage(() => import('./pages/people-pages'), 'SearchPage');

const NAV: NavItem[] = [
  { to: '/professor', label: 'Classes', icon: BookOpen },
  { to: '/professor/requests', label: 'Requests', icon: Inbox },
  { to: '/professor/create-class', label: 'New Class', icon: Plus },
];

function ProfessorPages() {
  const mayCreate = useHost().user.can?.includes('createClass') !== false;
  return (
    <Workspace items={mayCreate ? NAV : NAV.slice(0, -1)} wide>
      <FrameSearch />
      <Routes>
        <Route index element={<DashboardPage />} />
        <Route path="requests" element={<RequestsPage />} />
        <Route path="search" element={<SearchPage />} />
        <Route path="students/:id" element={<StudentPage />} />
        <Route path="timetable" element={<TimetablePage />} />
        <Route path="create-class" element={<CreateClassPage />} />
        <Route path="classes/:id" element={<ClassPage />} />
        <Route path="classes/:id/session" element={<StartSessionPage />} />
        <Route path="classes/:id/attendance" element={<ReportPage />} />
        <Route path="classes/:id/settings" element={<ClassSettingsPage />} />
        <Route path="classes/:id/record" element={<RecordPage />} />
        <Route path="classes/:id/roll" element={<RollCallPage />} />
        <Route path="classes/:id/roll-sheet" element={<RollSheetPage />} />
        <Route path="sessions/:id" element={<RosterPage />} />
        <Route path="sessions/:id/projector" element={<ProjectorPage />} />
        <Route path="*" element={<NotFoundPage home="/professor" />} />
      </Routes>
    </Workspace>
  );
}

export const remote = defineRemote(ProfessorPages);
