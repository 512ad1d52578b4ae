import { dateRangeInput, describeDates } from '@haazir/schema';
import { useHost, useWholeList } from '@haazir/shell/sdk';
import { Button, formatDateTime, Loaded, Page, Tabs, usePrinting, useQuickAction } from '@haazir/shell/ui';
import { Register } from '@haazir/shell/staff';
import { Download, Printer } from 'lucide-react';
import { useParams, useSearchParams } from 'react-router';
import { graphql } from '../../generated';
import { DateFilter, type Dates } from '../features/report/date-filter';
import { ReportSummary } from '../features/report/report-summary';
import { ClassNotFound } from './class-not-found';
import { ReportPrint } from '../features/report/report-print';

const REPORT = graphql(`
  query AttendanceReport($id: ID!, $from: Day, $to: Day, $after: String) {
    stationery {
      id
      collegeName
      letterhead
      crest
    }
    class(id: $id) {
      id
      name
      subjectCode
      collegeName
      countingRules {
        description
      }
      ...ReportTotals
    }
  }
`);

function queryStringOf(dates: Dates & { view?: string }): URLSearchParams {
  return new URLSearchParams(Object.entries({ ...dates }).filter(([, day]) => day));
}

export function ReportPage() {
  const { id = '' } = useParams();
  const { download } = useHost();
  const [params, setParams] = useSearchParams();
  const { from = '', to = '' } = dateRangeInput.safeParse(Object.fromEntries(params)).data ?? {};
  const dates = { from, to };
  const view = params.get('view') === 'register' ? 'register' : '';
  const query = useWholeList(
    REPORT,
    { id, from: from || null, to: to || null },
    (data) => data.class?.report,
  );
  const taught = query.data?.class;
  const printing = usePrinting();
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
        taught &&
        !view && (
          <>
            <Button icon={Printer} onClick={() => print()}>
              Print
            </Button>
            <Button variant="primary" icon={Download} busy={exporting.busy} onClick={() => exporting.run()}>
              Export CSV
            </Button>
          </>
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
                onApply={(chosen) => setParams(queryStringOf({ ...chosen, view }))}
              />
              <Tabs
                label="Report"
                param="view"
                tabs={[
                  ['', 'Summary'],
                  ['register', 'Register'],
                ]}
              />
              {view ? (
                <Register classId={id} range={{ from: from || undefined, to: to || undefined }} />
              ) : printing ? (
                <ReportPrint
                  stationery={query.data?.stationery}
                  title={`${query.data?.stationery ? 'Attendance' : `${taught.collegeName}: attendance`} in ${taught.name}, ${taught.subjectCode}`}
                  about={[
                    `${describeDates(dates)}. True as of ${formatDateTime(taught.report.overall.asOf)}.`,
                    taught.countingRules.description,
                  ]}
                  rows={query.nodes}
                />
              ) : (
                <ReportSummary taught={taught} rows={query.nodes} />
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
