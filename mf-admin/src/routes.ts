import { lazyPage } from '@haazir/shell/sdk';
import type { ComponentType } from 'react';

const CollegePage = lazyPage(
  () => import(/* webpackChunkName: 'records' */ './pages/college-page'),
  'CollegePage',
);
const SubjectsPage = lazyPage(
  () => import(/* webpackChunkName: 'records' */ './pages/subjects-page'),
  'SubjectsPage',
);
const ClassesPage = lazyPage(
  () => import(/* webpackChunkName: 'records' */ './pages/classes-page'),
  'ClassesPage',
);
const UsersPage = lazyPage(() => import(/* webpackChunkName: 'records' */ './pages/users-page'), 'UsersPage');
const InvitePage = lazyPage(
  () => import(/* webpackChunkName: 'records' */ './pages/invite-page'),
  'InvitePage',
);
const ClassSettingsPage = lazyPage(
  () => import(/* webpackChunkName: 'records' */ './pages/class-settings-page'),
  'ClassSettingsPage',
);
const RegisterPage = lazyPage(
  () => import(/* webpackChunkName: 'attendance' */ './pages/register-page'),
  'RegisterPage',
);
const AuditPage = lazyPage(() => import(/* webpackChunkName: 'records' */ './pages/audit-page'), 'AuditPage');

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
const timetablePages = () => import(/* webpackChunkName: 'terms' */ './pages/timetable-pages');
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

const ApprovalsPage = lazyPage(
  () => import(/* webpackChunkName: 'terms' */ './pages/approvals-page'),
  'ApprovalsPage',
);
const DutiesPage = lazyPage(
  () => import(/* webpackChunkName: 'terms' */ './pages/duties-page'),
  'DutiesPage',
);
const PersonPage = lazyPage(
  () => import(/* webpackChunkName: 'terms' */ './pages/person-page'),
  'PersonPage',
);
const ImportDutiesPage = lazyPage(
  () => import(/* webpackChunkName: 'import' */ './pages/import-duties-page'),
  'ImportDutiesPage',
);
const todayPages = () => import(/* webpackChunkName: 'attendance' */ './pages/today-page');
export const TodayPage = lazyPage(todayPages, 'TodayPage');
const TodaySectionPage = lazyPage(todayPages, 'TodaySectionPage');
const peoplePages = () => import(/* webpackChunkName: 'attendance' */ './pages/people-pages');
const StudentPage = lazyPage(peoplePages, 'StudentPage');
const SearchPage = lazyPage(peoplePages, 'SearchPage');

const MessagesPage = lazyPage(
  () => import(/* webpackChunkName: 'terms' */ './pages/messages-page'),
  'MessagesPage',
);
const LetterheadPage = lazyPage(
  () => import(/* webpackChunkName: 'terms' */ './pages/letterhead-page'),
  'LetterheadPage',
);
const SystemsPage = lazyPage(
  () => import(/* webpackChunkName: 'terms' */ './pages/systems-page'),
  'SystemsPage',
);
const LettersPage = lazyPage(
  () => import(/* webpackChunkName: 'attendance' */ './pages/letters-page'),
  'LettersPage',
);

const DataPage = lazyPage(() => import(/* webpackChunkName: 'terms' */ './pages/data-page'), 'DataPage');
const examsPages = () => import(/* webpackChunkName: 'attendance' */ './pages/exams-pages');

/** Each with the capability that it needs. */
export const PAGES: [path: string, page: ComponentType, needs: string][] = [
  ['colleges', CollegePage, 'manageCollege'],
  ['colleges/departments', DepartmentsPage, 'manageCollege'],
  ['colleges/messages', MessagesPage, 'manageCollege'],
  ['colleges/letterhead', LetterheadPage, 'manageCollege'],
  ['colleges/systems', SystemsPage, 'manageIntegrations'],
  ['attendance/letters', LettersPage, 'writeToGuardians'],
  ['colleges/data', DataPage, 'deleteRecords'],
  ['exams', lazyPage(examsPages, 'PublicationsPage'), 'viewStudents'],
  ['exams/publish', lazyPage(examsPages, 'PublishPage'), 'publishLists'],
  ['exams/lists/:id', lazyPage(examsPages, 'PublicationPage'), 'viewStudents'],
  ['exams/lists/:id/print', lazyPage(examsPages, 'PublicationPrintPage'), 'viewStudents'],
  ['exams/condonation', lazyPage(examsPages, 'CondonationPage'), 'viewCondonations'],
  ['exams/files', lazyPage(examsPages, 'FilesPage'), 'viewStudents'],
  ['terms', TermsPage, 'manageTerms'],
  ['terms/next', NextTermPage, 'manageTerms'],
  ['terms/:id', TermPage, 'manageTerms'],
  ['timetable', WeekPage, 'viewTimetable'],
  ['timetable/untaken', UntakenPage, 'viewTimetable'],
  ['timetable/calendar', CalendarPage, 'manageTimetable'],
  ['timetable/bells', BellsPage, 'manageTimetable'],
  ['timetable/import', ImportTimetablePage, 'manageTimetable'],
  ['subjects', SubjectsPage, 'allotClasses'],
  ['classes', ClassesPage, 'viewTimetable'],
  ['classes/import', ImportClassesPage, 'allotClasses'],
  ['classes/:id/settings', ClassSettingsPage, 'viewTimetable'],
  ['classes/:id/register', RegisterPage, 'viewTimetable'],
  ['classes/:id/import', ImportFiguresPage, 'placeStudents'],
  ['attendance', ShortagePage, 'viewStudents'],
  ['attendance/print', ShortagePrintPage, 'viewStudents'],
  ['attendance/leave', LeavePage, 'viewStudents'],
  ['attendance/corrections', CorrectionsPage, 'viewStudents'],
  ['attendance/rules', RulesPage, 'viewCollege'],
  ['attendance/import', ImportFiguresPage, 'placeStudents'],
  ['audit', AuditPage, 'viewAuditTrail'],
  ['users', UsersPage, 'viewStudents'],
  ['users/import', ImportPeoplePage, 'managePeople'],
  ['users/invite', InvitePage, 'managePeople'],
  ['attendance/today', TodaySectionPage, 'viewStudents'],
  ['attendance/approvals', ApprovalsPage, 'manageCollege'],
  ['users/duties', DutiesPage, 'manageDuties'],
  ['users/duties/import', ImportDutiesPage, 'manageDuties'],
  ['users/:id', PersonPage, 'manageDuties'],
  ['students/:id', StudentPage, 'viewStudents'],
  ['search', SearchPage, 'viewStudents'],
];
