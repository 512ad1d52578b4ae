import { describeDates, OVERALL, STANDING_LABELS } from '@haazir/schema';
import { adminPath, useWholeList } from '@haazir/shell/sdk';
import { Button, EmptyState, formatDateTime, Loaded, Page } from '@haazir/shell/ui';
import { Printer, SearchX } from 'lucide-react';
import { useSearchParams } from 'react-router';
import { SectionSheets } from '../features/shortage/section-sheets';
import { describeTerms, SHORTAGE, useShortageFilter } from './use-shortage';

const STARS = { meets: '', condonable: '*', below: '**' };
const BELOW = { overall: 'overall', subject: 'in a subject', either: 'overall or in a subject' };

export function ShortagePrintPage() {
  const [params] = useSearchParams();
  const { filter, order } = useShortageFilter();
  const query = useWholeList(
    SHORTAGE,
    { filter, ...order, termId: filter.termId, first: 500, printed: true },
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
        {({ shortage, stationery = null }) =>
          shortage.totalCount === 0 ? (
            <EmptyState icon={SearchX} title="Nothing matches" />
          ) : (
            <SectionSheets
              stationery={stationery}
              title="Shortage list"
              verdictHeading="Overall standing"
              legend="* Condonable: short, by a margin that the college may excuse. ** Below."
              rows={query.nodes.map(({ student, subjects, overall, remarks }) => ({
                ...student,
                remarks,
                verdict: overall.totalSessions > 0 ? STANDING_LABELS[overall.standing] : 'No sessions yet',
                cells: [...subjects, { code: OVERALL, figures: overall }].map(({ code, figures }) => ({
                  code,
                  name: shortage.subjects.find((each) => each.code === code)?.name ?? '',
                  attended: figures.attendedSessions,
                  total: figures.totalSessions,
                  percentage: figures.percentage,
                  mark: STARS[figures.standing],
                })),
              }))}
              about={[
                `${describeDates(filter)}. True as of ${formatDateTime(shortage.asOf)}.${filter.below ? ` Only students who are below requirement ${BELOW[filter.below]}.` : ''}${filter.search ? ` Only those who match “${filter.search}”.` : ''}`,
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
