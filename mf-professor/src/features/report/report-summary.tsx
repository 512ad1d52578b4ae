import { BROUGHT_FORWARD_LEFT_OUT } from '@haazir/schema';
import { Banner, Card, Chart, EmptyState, formatDateTime, Muted, Stat, StatGrid } from '@haazir/shell/ui';
import { ChartColumn, CircleCheck, Percent, TriangleAlert, Users } from 'lucide-react';
import { graphql } from '../../../generated';
import type { ReportRowFragment, ReportTotalsFragment } from '../../../generated/graphql';
import { ReportTable } from './report-table';

graphql(`
  fragment ReportTotals on Class {
    report(from: $from, to: $to, first: 500, after: $after) {
      totalCount
      overall {
        attendedSessions
        percentage
        requiredPercentage
        asOf
        broughtForwardLeftOut
      }
      nodes {
        ...ReportRow
      }
    }
    register(from: $from, to: $to, first: 1) {
      columns {
        percentage
        session {
          id
          startTime
        }
      }
    }
  }
`);

export function ReportSummary({
  taught: { report, register },
  rows,
}: {
  taught: ReportTotalsFragment;
  rows: ReportRowFragment[];
}) {
  const { overall } = report;
  const points = register.columns.map(({ session, percentage }) => ({
    label: formatDateTime(session.startTime),
    percentage,
  }));
  return (
    <>
      {overall.broughtForwardLeftOut && <Banner type="warning">{BROUGHT_FORWARD_LEFT_OUT}</Banner>}
      <StatGrid>
        <Stat icon={Users} label="Total Students" value={report.totalCount} />
        <Stat icon={CircleCheck} label="Total Attendances" value={overall.attendedSessions} />
        <Stat icon={Percent} label="Average Attendance" value={`${overall.percentage}%`} />
        <Stat
          icon={TriangleAlert}
          label="Below Requirement"
          value={rows.filter(({ figures }) => figures.standing !== 'meets').length}
        />
      </StatGrid>
      {rows.length > 0 && points.length > 0 && (
        <Card>
          <Chart
            shape="bars"
            title="Attendance at each session"
            points={points}
            requirement={overall.requiredPercentage}
          />
        </Card>
      )}
      {rows.length > 0 ? (
        <ReportTable rows={rows} />
      ) : (
        <Card>
          <EmptyState icon={ChartColumn} title="No attendance data found">
            Students appear here once they are approved.
          </EmptyState>
        </Card>
      )}
      <Muted>True as of {formatDateTime(overall.asOf)}.</Muted>
    </>
  );
}
