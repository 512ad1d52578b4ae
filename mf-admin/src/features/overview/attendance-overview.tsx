import { formatDay } from '@haazir/schema';
import { usePageQuery } from '@haazir/shell/sdk';
import {
  ButtonLink,
  Card,
  Chart,
  Columns,
  EmptyState,
  Loaded,
  Option,
  plural,
  RowList,
  TermFilter,
  useTermParam,
} from '@haazir/shell/ui';
import { ChartLine, CircleCheck } from 'lucide-react';
import { graphql } from '../../../generated';
import type { AttendanceOverviewQuery } from '../../../generated/graphql';

// A query of its own, because it counts the whole college, and the totals above it should not wait for that.
const OVERVIEW = graphql(`
  query AttendanceOverview($termId: ID) {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    collegeTrend(termId: $termId) {
      weekOf
      figures {
        percentage
      }
    }
    shortage(filter: { below: subject, termId: $termId }, first: 1) {
      countingRules {
        requiredPercentage
      }
      totalCount
      standings {
        condonable
        below
      }
    }
    leaveRequests(state: pending, atMyDesk: true, termId: $termId, first: 1) {
      totalCount
    }
    correctionRequests(state: pending, termId: $termId, first: 1) {
      totalCount
    }
    changeRequests(state: pending, first: 1) {
      totalCount
    }
    rollRequests(state: pending, first: 1) {
      totalCount
    }
    condonations(waiting: true, termId: $termId, first: 1) {
      totalCount
    }
    users(filter: { status: unconfirmed }, first: 1) {
      totalCount
    }
    classes(filter: { idle: true, archived: false, termId: $termId }, first: 3) {
      totalCount
      nodes {
        id
        name
      }
    }
  }
`);

function Matters(overview: AttendanceOverviewQuery) {
  const { shortage, leaveRequests, correctionRequests, rollRequests, changeRequests, users, classes } =
    overview;
  const termId = useTermParam();
  const inTerm = (path: string) =>
    termId && !path.includes('/users') ? `${path}${path.includes('?') ? '&' : '?'}term=${termId}` : path;
  const { condonable, below } = shortage.standings;
  const idle =
    classes.nodes.map(({ name }) => name).join(', ') +
    (classes.totalCount > classes.nodes.length ? ', and more' : '');
  const matters = [
    [
      condonable + below,
      ['student is below requirement', 'students are below requirement'],
      `In their overall figure.${condonable > 0 ? ` ${condonable} could be condoned.` : ''}`,
      '/admin/attendance?below=overall',
    ],
    [
      shortage.totalCount,
      ['student is below it in a subject', 'students are below it in a subject'],
      'Whatever their overall figure.',
      '/admin/attendance?below=subject',
    ],
    [leaveRequests.totalCount, ['leave request'], 'Waiting for your decision.', '/admin/attendance/leave'],
    [
      correctionRequests.totalCount,
      ['correction request'],
      'Their professors answer them. For a locked day, only an admin can approve.',
      '/admin/attendance/corrections',
    ],
    [
      rollRequests.totalCount + changeRequests.totalCount,
      ['late roll or change', 'late rolls or changes'],
      'Not counted until approved.',
      '/admin/attendance/corrections',
    ],
    [
      overview.condonations.totalCount,
      ['application for condonation', 'applications for condonation'],
      'With a head or the exam cell. An admin can decide too.',
      '/admin/exams/condonation',
    ],
    [
      users.totalCount,
      ['account to confirm', 'accounts to confirm'],
      "Self-registered. A professor's classes count overall only once you confirm them.",
      '/admin/users?status=unconfirmed',
    ],
    [
      classes.totalCount,
      ['class has no register in two weeks', 'classes have no register in two weeks'],
      idle,
      '/admin/classes?idle=true',
    ],
  ] as const;
  const open = matters.filter(([count]) => count > 0);

  if (open.length === 0)
    return (
      <EmptyState icon={CircleCheck} title="Nothing needs you">
        Nobody is below requirement, and nothing waits for a decision.
      </EmptyState>
    );
  return (
    <RowList>
      {open.map(([count, [one, many], about, to]) => (
        <Option key={one} title={plural(count, one, many)} about={about}>
          <ButtonLink variant="quiet" to={inTerm(to)} aria-label={`See: ${plural(count, one, many)}`}>
            See
          </ButtonLink>
        </Option>
      ))}
    </RowList>
  );
}

export function AttendanceOverview() {
  const termId = useTermParam();
  const query = usePageQuery(OVERVIEW, { termId });
  return (
    <Loaded query={query} failure="Failed to load attendance data. Please try again.">
      {(data) => (
        <>
          <TermFilter terms={data.terms.nodes} />
          <Columns>
            <Card title="Needs Attention" flush>
              <Matters {...data} />
            </Card>
            <Card title="Attendance by Week">
              {data.collegeTrend.length === 0 ? (
                <EmptyState icon={ChartLine} title="No sessions yet" />
              ) : (
                <Chart
                  shape="line"
                  title={termId ? "All of the term's classes" : 'All current classes'}
                  requirement={data.shortage.countingRules.requiredPercentage}
                  points={data.collegeTrend.map(({ weekOf, figures }) => ({
                    label: `Week of ${formatDay(weekOf)}`,
                    percentage: figures.percentage,
                  }))}
                />
              )}
            </Card>
          </Columns>
        </>
      )}
    </Loaded>
  );
}
