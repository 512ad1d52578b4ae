import { useLiveClasses, useWholeList } from '@haazir/shell/sdk';
import { ButtonLink, Card, Columns, EmptyState, Loaded, Page, QuickActions, Stack } from '@haazir/shell/ui';
import { BookOpen, ScanLine, SearchX } from 'lucide-react';
import { useParams } from 'react-router';
import { graphql } from '../../generated';
import { AttendanceSummary } from '../features/figures/attendance-summary';
import { HistoryPictures } from '../features/history/history-pictures';
import { isAwaited, SessionHistory } from '../features/history/session-history';

const HISTORY = graphql(`
  query AttendanceHistory($classId: ID!, $after: String) {
    serverTime
    myEnrollment(classId: $classId) {
      id
      class {
        id
        name
        subjectCode
        collegeName
        archivedAt
        openSessions {
          id
          startTime
          endTime
        }
      }
      ...AttendanceSummary
      history(first: 200, after: $after) {
        totalCount
        nodes {
          ...HistoryEntry
        }
      }
    }
  }
`);

const QUICK_ACTIONS = [
  { to: '/student/scan-qr', label: 'Mark Attendance', hint: 'Scan the QR, or type the code', icon: ScanLine },
  { to: '/student', label: 'All Classes', hint: 'Your figures in every class', icon: BookOpen },
];

export function HistoryPage() {
  const { id = '' } = useParams();
  const query = useWholeList(HISTORY, { classId: id }, (data) => data.myEnrollment?.history);
  const enrollment = query.data?.myEnrollment;
  const joined = enrollment?.class;
  const settled = query.nodes.filter((entry) => !isAwaited(entry));
  useLiveClasses(query, joined?.openSessions);

  return (
    <Page
      title="Attendance History"
      subtitle={joined && `${joined.name} · ${joined.subjectCode} · ${joined.collegeName}`}
      back={{ to: '/student', label: 'My classes' }}
      actions={
        joined &&
        !joined.archivedAt && (
          <ButtonLink variant="primary" icon={ScanLine} to="/student/scan-qr">
            Mark Attendance
          </ButtonLink>
        )
      }
    >
      <Loaded
        query={query}
        loading="Loading attendance history..."
        failure="Failed to load attendance history. Please try again."
      >
        {() =>
          enrollment ? (
            <>
              <Columns>
                <Stack gap="wide">
                  <AttendanceSummary enrollment={enrollment} />
                  {settled.length > 0 && (
                    <HistoryPictures entries={settled} figures={enrollment.attendance} />
                  )}
                </Stack>
                <SessionHistory
                  classId={enrollment.class.id}
                  entries={query.nodes}
                  total={enrollment.history.totalCount}
                  readOnly={enrollment.class.archivedAt !== null}
                />
              </Columns>
              <QuickActions actions={QUICK_ACTIONS} />
            </>
          ) : (
            <Card>
              <EmptyState
                icon={SearchX}
                title="No attendance data found"
                action={
                  <ButtonLink variant="primary" to="/student">
                    Back to Dashboard
                  </ButtonLink>
                }
              >
                You are not in this class, or have not been approved yet.
              </EmptyState>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
