import { describeDates } from '@haazir/schema';
import { adminPath, useHost, useWholeList } from '@haazir/shell/sdk';
import { Button, EmptyState, formatDateTime, Loaded, Page } from '@haazir/shell/ui';
import { Printer, SearchX } from 'lucide-react';
import { useSearchParams } from 'react-router';
import { ShortagePrint } from '../features/shortage/shortage-print';
import { describeTerms, SHORTAGE, useShortageFilter } from './use-shortage';

export function ShortagePrintPage() {
  const { user } = useHost();
  const [params] = useSearchParams();
  const { filter, order } = useShortageFilter();
  const query = useWholeList(
    SHORTAGE,
    { filter, ...order, termId: filter.termId, first: 500 },
    (data) => data.shortage,
  );
  const isWhole = !query.loading && query.nodes.length === query.data?.shortage.totalCount;

  return (
    <Page
      title="Print Shortage List"
      back={{ to: `${adminPath()}/attendance?${params.toString()}`, label: 'Shortage list' }}
      actions={
        <Button
          variant="primary"
          icon={Printer}
          busy={!isWhole && !query.failed}
          disabled={query.failed}
          onClick={() => print()}
        >
          Print
        </Button>
      }
    >
      <Loaded query={query} failure="Failed to load attendance data. Please try again.">
        {({ shortage }) =>
          shortage.totalCount === 0 ? (
            <EmptyState icon={SearchX} title="Nothing matches" />
          ) : (
            <ShortagePrint
              collegeName={user.collegeName ?? ''}
              rows={query.nodes}
              subjects={shortage.subjects}
              about={[
                `${describeDates(filter)}. True as of ${formatDateTime(shortage.asOf)}.${filter.below ? ` Only students who are below requirement ${filter.below === 'overall' ? 'overall' : 'in a subject'}.` : ''}`,
                ...describeTerms(shortage),
                ...shortage.notes,
              ]}
            />
          )
        }
      </Loaded>
    </Page>
  );
}
