import { dateRangeInput, formatDate, startOfIndiaDay } from '@haazir/schema';
import { useHost, useWholeList } from '@haazir/shell/sdk';
import { Button, Card, EmptyState, Loaded, Page, Stat, StatGrid, useQuickAction } from '@haazir/shell/ui';
import { ChartColumn, CircleCheck, Download, Percent, Users } from 'lucide-react';
import { useParams, useSearchParams } from 'react-router';
import { graphql } from '../../generated';
import { DateFilter, type Dates } from '../features/report/date-filter';
import { ReportTable } from '../features/report/report-table';
import { ClassNotFound } from './class-not-found';

const REPORT = graphql(`
  query AttendanceReport($id: ID!, $from: Day, $to: Day, $after: String) {
    class(id: $id) {
      id
      name
      subjectCode
      collegeName
      report(from: $from, to: $to, first: 500, after: $after) {
        totalCount
        overall {
          attendedSessions
          percentage
        }
        nodes {
          ...ReportRow
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

function describeDates({ from, to }: Dates): string {
  const [first, last] = [from, to].map((day) => day && formatDate(startOfIndiaDay(day)));
  if (first && last) return `${first} to ${last}`;
  return first ? `From ${first}` : last ? `Up to ${last}` : 'All dates';
}

function queryStringOf(dates: Dates): URLSearchParams {
  return new URLSearchParams(Object.entries({ ...dates }).filter(([, day]) => day));
}

export function ReportPage() {
  const { id = '' } = useParams();
  const { download } = useHost();
  const [params, setParams] = useSearchParams();
  const { from = '', to = '' } = dateRangeInput.safeParse(Object.fromEntries(params)).data ?? {};
  const dates = { from, to };
  const query = useWholeList(
    REPORT,
    { id, from: from || null, to: to || null },
    (data) => data.class?.report,
  );
  const taught = query.data?.class;
  const exporting = useQuickAction(
    () => download(`/prof/classes/${id}/export.csv?${queryStringOf(dates).toString()}`),
    'Failed to export CSV. Please try again.',
  );

  return (
    <Page
      title="Attendance Report"
      subtitle={
        taught && `${taught.name} · ${taught.subjectCode} · ${taught.collegeName} · ${describeDates(dates)}`
      }
      back={{ to: `/professor/classes/${id}`, label: 'Back to class' }}
      actions={
        taught && (
          <Button variant="primary" icon={Download} busy={exporting.busy} onClick={() => exporting.run()}>
            Export CSV
          </Button>
        )
      }
    >
      <Loaded query={query} failure="Failed to load attendance data. Please try again.">
        {() =>
          taught ? (
            <>
              <DateFilter
                key={from + to}
                dates={dates}
                onApply={(chosen) => setParams(queryStringOf(chosen))}
              />
              <StatGrid>
                <Stat icon={Users} label="Total Students" value={taught.report.totalCount} />
                <Stat
                  icon={CircleCheck}
                  label="Total Attendances"
                  value={taught.report.overall.attendedSessions}
                />
                <Stat
                  icon={Percent}
                  label="Average Attendance"
                  value={`${taught.report.overall.percentage}%`}
                />
              </StatGrid>
              {query.nodes.length > 0 ? (
                <ReportTable rows={query.nodes} />
              ) : (
                <Card>
                  <EmptyState icon={ChartColumn} title="No attendance data found">
                    Students appear here once they are approved.
                  </EmptyState>
                </Card>
              )}
            </>
          ) : (
            <ClassNotFound />
          )
        }
      </Loaded>
    </Page>
  );
}
