import { ELIGIBILITY_LABELS } from '@haazir/schema';
import { adminPath, useWholeList } from '@haazir/shell/sdk';
import { Button, EmptyState, formatDateTime, Loaded, Page, useUrlParam } from '@haazir/shell/ui';
import { Printer, SearchX } from 'lucide-react';
import { useParams } from 'react-router';
import { LINE_FILTERS, PUBLICATION, scopeOf, titleOf } from '../features/exams/publication';
import { SectionSheets } from '../features/shortage/section-sheets';

const MARKS = { meets: '', condoned: ' C', short: '*' };

export function PublicationPrintPage() {
  const { id = '' } = useParams();
  const [shown] = useUrlParam('only');
  const [only, label] = LINE_FILTERS.find(([name]) => name === shown) ?? [];
  const query = useWholeList(PUBLICATION, { id, only, first: 500 }, (data) => data.publication?.lines);
  const button = query.nodes.length > 0 && (
    <Button variant="primary" icon={Printer} onClick={() => print()}>
      Print
    </Button>
  );
  return (
    <Page
      title="Print Published List"
      back={{ to: adminPath(`/exams/lists/${id}`), label: 'The list' }}
      actions={button}
    >
      <Loaded query={query} failure="Failed to load the list. Please try again.">
        {({ publication, stationery }) =>
          publication && query.nodes.length > 0 ? (
            <SectionSheets
              stationery={stationery}
              title={
                titleOf(publication) +
                (publication.replacedByNumber ? ` (replaced by No. ${publication.replacedByNumber})` : '')
              }
              about={[
                `${scopeOf(publication)}. Published ${formatDateTime(publication.createdAt)} by ${publication.publishedByName}.${label ? ` Only: ${label.toLowerCase()}.` : ''}`,
                ...publication.notes,
              ]}
              verdictHeading="Eligibility"
              legend="* Short. C: condoned."
              rows={query.nodes.map((line) => ({
                ...line,
                verdict: line.subjects.some(({ total }) => total > 0)
                  ? ELIGIBILITY_LABELS[line.eligibility]
                  : line.subjects.length > 0
                    ? 'No sessions yet'
                    : 'No longer listed',
                cells: line.subjects.map((subject) => ({ ...subject, mark: MARKS[subject.eligibility] })),
              }))}
            />
          ) : (
            <EmptyState icon={SearchX} title="Nothing matches" />
          )
        }
      </Loaded>
    </Page>
  );
}
