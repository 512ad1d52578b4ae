import { useLiveClasses, useWholeList } from '@haazir/shell/sdk';
import {
  ArchiveTabs,
  Badge,
  ButtonLink,
  Card,
  CardGrid,
  EmptyState,
  formatDate,
  Loaded,
  Page,
  QuickActions,
  RowList,
  Titled,
} from '@haazir/shell/ui';
import { BookOpen, Plus, ScanLine } from 'lucide-react';
import { graphql } from '../../generated';
import { RunningSessions } from '../features/classes/running-sessions';
import { RejectedJoins, WaitingScanNotice } from '../features/classes/unfinished';
import { ClassCard } from '../features/figures/class-card';
import { LastFigures } from '../features/figures/last-figures';
import { OverallCards } from '../features/figures/overall-card';
import { RequirementNotice } from '../features/figures/requirement-notice';
import { Today } from '../features/timetable/today';

const DASHBOARD = graphql(`
  query StudentDashboard($after: String) {
    myEnrollments(first: 100, after: $after) {
      nodes {
        status
        ...EnrolledClass
        class {
          ...RunningSessions
        }
      }
    }
    myOverall {
      ...Overall
    }
    myRejectedJoins {
      ...RejectedJoin
    }
    archived: myEnrollments(archived: true, first: 1) {
      totalCount
    }
    # Last, so that it finds the classes read already.
    ...StudentToday
  }
`);

const QUICK_ACTIONS = [
  { to: '/student/scan-qr', label: 'Mark Attendance', hint: 'Scan the QR, or type the code', icon: ScanLine },
  { to: '/student/join-class', label: 'Join Class', hint: "With your professor's join code", icon: Plus },
];

export function DashboardPage() {
  const query = useWholeList(DASHBOARD, {}, (data) => data.myEnrollments);
  const approved = query.nodes.filter(({ status }) => status === 'approved');
  const pending = query.nodes.filter(({ status }) => status === 'pending');
  useLiveClasses(query, [
    ...approved.flatMap((enrollment) => enrollment.class.openSessions),
    ...(query.data?.lectures.nodes ?? []),
  ]);

  const join = (
    <ButtonLink
      variant={query.data && approved.length === 0 ? 'primary' : 'secondary'}
      icon={Plus}
      to="/student/join-class"
    >
      Join Class
    </ButtonLink>
  );
  return (
    <Page title="Student Dashboard" heading="My Classes" actions={join}>
      {Boolean(query.data?.archived.totalCount) && <ArchiveTabs />}
      <LastFigures query={query} enrollments={approved} />
      <Loaded query={query} failure="Failed to load classes. Please try again.">
        {({ myOverall, myRejectedJoins, ...day }) => (
          <>
            <WaitingScanNotice />
            <RunningSessions classes={approved.map((enrollment) => enrollment.class)} />
            <RequirementNotice enrollments={approved} />
            <Today data={day} />
            {approved.length > 1 && <OverallCards overall={myOverall} enrollments={approved} />}
            <RejectedJoins rejections={myRejectedJoins} />
            {pending.length > 0 && (
              <Card title="Waiting for approval" flush>
                <RowList>
                  {pending.map(({ id, class: asked, createdAt }) => (
                    <li key={id}>
                      <Titled title={asked.name}>
                        {asked.subjectCode} · Requested {formatDate(createdAt)}
                      </Titled>
                      <Badge tone="caution">Pending</Badge>
                    </li>
                  ))}
                </RowList>
              </Card>
            )}
            {approved.length > 0 && (
              <CardGrid>
                {approved.map((enrollment) => (
                  <ClassCard key={enrollment.id} enrollment={enrollment} />
                ))}
              </CardGrid>
            )}
            {query.nodes.length === 0 && (
              <Card>
                <EmptyState icon={BookOpen} title="No classes yet">
                  Ask your professor for the join code, then join the class.
                </EmptyState>
              </Card>
            )}
            <QuickActions actions={QUICK_ACTIONS} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
