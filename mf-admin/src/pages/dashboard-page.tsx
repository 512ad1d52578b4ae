import { useHost, usePageQuery } from '@haazir/shell/sdk';
import {
  Badge,
  Banner,
  ButtonLink,
  Loaded,
  Page,
  plural,
  QuickActions,
  Stat,
  StatGrid,
} from '@haazir/shell/ui';
import { BookOpen, Building2, GraduationCap, Presentation } from 'lucide-react';
import { graphql } from '../../generated';
import { AttendanceOverview } from '../features/overview/attendance-overview';
import { SHORTCUTS } from './shortcuts';
import { FirstSteps } from '../features/overview/first-steps';

const DASHBOARD = graphql(`
  query AdminDashboard {
    collegeTotals {
      professors
      students
      subjects
      classes
    }
    setUpSteps {
      ...SetUpProgress
    }
    terms(first: 1) {
      totalCount
    }
    waitingAdmins(first: 1) {
      totalCount
    }
  }
`);

function Totals({ professors = 0, students = 0, subjects = 0 }) {
  const { user } = useHost();
  return (
    <StatGrid>
      <Stat icon={Building2} label="Your College" value={user.collegeName ?? 'Your College'} />
      <Stat icon={Presentation} label="Total Professors" value={professors} />
      <Stat icon={GraduationCap} label="Total Students" value={students} />
      <Stat icon={BookOpen} label="Total Subjects" value={subjects} />
    </StatGrid>
  );
}

export function DashboardPage() {
  const query = usePageQuery(DASHBOARD, {});
  const totals = query.data?.collegeTotals;
  const waiting = query.data?.waitingAdmins.totalCount ?? 0;
  return (
    <Page
      title="Admin Dashboard"
      heading="College Admin Dashboard"
      subtitle={<Badge tone="accent">College Admin Access</Badge>}
    >
      {waiting > 0 && (
        <Banner type="info" action={<ButtonLink to="/admin/users">Review</ButtonLink>}>
          {plural(waiting, 'person has', 'people have')} asked to be an admin of your college.
        </Banner>
      )}
      <Loaded
        query={query}
        failure="Failed to load your college's totals. Please try again."
        fallback={<Totals />}
      >
        {({ collegeTotals }) => <Totals {...collegeTotals} />}
      </Loaded>
      {query.data && <FirstSteps steps={query.data.setUpSteps} onSkipped={query.reload} />}
      {totals && (totals.classes > 0 || Number(query.data?.terms.totalCount) > 1) && <AttendanceOverview />}
      <QuickActions
        actions={[
          SHORTCUTS.subjects,
          SHORTCUTS.classes,
          SHORTCUTS.users,
          SHORTCUTS.exams,
          SHORTCUTS.terms,
          SHORTCUTS.audit,
        ]}
      />
    </Page>
  );
}
