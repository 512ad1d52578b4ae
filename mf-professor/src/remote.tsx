import { defineRemote } from '@haazir/shell/sdk';
import { type NavItem, NotFoundPage, Workspace } from '@haazir/shell/ui';
import { BookOpen, Plus } from 'lucide-react';
import { lazy } from 'react';
import { Route, Routes } from 'react-router';
import { DashboardPage } from './pages/dashboard-page';

const CreateClassPage = lazy(async () => ({
  default: (await import('./pages/create-class-page')).CreateClassPage,
}));
const ClassPage = lazy(async () => ({ default: (await import('./pages/class-page')).ClassPage }));
const StartSessionPage = lazy(async () => ({
  default: (await import('./pages/start-session-page')).StartSessionPage,
}));
const ReportPage = lazy(async () => ({ default: (await import('./pages/report-page')).ReportPage }));

const RecordPage = lazy(async () => ({ default: (await import('./pages/record-page')).RecordPage }));
const RollSheetPage = lazy(async () => ({
  default: (await import('./pages/roll-sheet-page')).RollSheetPage,
}));
const RosterPage = lazy(async () => ({ default: (await import('./pages/roster-page')).RosterPage }));
const ProjectorPage = lazy(async () => ({ default: (await import('./pages/projector-page')).ProjectorPage }));

const NAV: NavItem[] = [
  { to: '/professor', label: 'Classes', icon: BookOpen },
  { to: '/professor/create-class', label: 'New Class', icon: Plus },
];

function ProfessorPages() {
  return (
    <Workspace items={NAV}>
      <Routes>
        <Route index element={<DashboardPage />} />
        <Route path="create-class" element={<CreateClassPage />} />
        <Route path="classes/:id" element={<ClassPage />} />
        <Route path="classes/:id/session" element={<StartSessionPage />} />
        <Route path="classes/:id/attendance" element={<ReportPage />} />
        <Route path="classes/:id/record" element={<RecordPage />} />
        <Route path="classes/:id/roll-sheet" element={<RollSheetPage />} />
        <Route path="sessions/:id" element={<RosterPage />} />
        <Route path="sessions/:id/projector" element={<ProjectorPage />} />
        <Route path="*" element={<NotFoundPage home="/professor" />} />
      </Routes>
    </Workspace>
  );
}

export const remote = defineRemote(ProfessorPages);
