import { usePageQuery } from '@haazir/shell/sdk';
import {
  Button,
  Card,
  CondonationBadge,
  CondonationFacts,
  EmptyState,
  Loaded,
  Pager,
  Row,
  RowList,
  StudentLink,
  TermFilter,
  Titled,
  useTermParam,
  useUrlPager,
} from '@haazir/shell/ui';
import { Inbox } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import type { CondonationRowFragment } from '../../generated/graphql';
import { OrderDialog, RecommendDialog } from '../features/exams/condonation-dialogs';
import { ExamsSection } from './exams-section';

const CONDONATIONS = graphql(`
  query CondonationPage($termId: ID, $first: Int!, $after: String) {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    condonations(termId: $termId, first: $first, after: $after) {
      totalCount
      nodes {
        ...CondonationRow
      }
    }
  }
`);

export function CondonationPage() {
  const paging = useUrlPager(25);
  const query = usePageQuery(CONDONATIONS, {
    termId: useTermParam(),
    first: paging.first,
    after: paging.after,
  });
  const [open, setOpen] = useState<[typeof OrderDialog, CondonationRowFragment]>();
  const [Shown, chosen] = open ?? [];
  return (
    <ExamsSection
      title="Condonation"
      subtitle="A student who is a little short applies, the head recommends, and the exam cell decides. The percentage never changes."
    >
      <Loaded query={query} failure="Failed to load the applications. Please try again.">
        {({ terms, condonations }) => (
          <>
            <TermFilter terms={terms.nodes} none="All terms" />
            <Card flush>
              {condonations.totalCount === 0 && (
                <EmptyState icon={Inbox} title="No applications">
                  Students apply under Exams, on their own pages.
                </EmptyState>
              )}
              <RowList>
                {condonations.nodes.map((each) => (
                  <li key={each.id}>
                    <Titled
                      title={
                        <>
                          <StudentLink student={{ id: each.studentId, name: each.studentName }} />{' '}
                          {each.rollNumber} · {each.termName}
                        </>
                      }
                    >
                      <CondonationFacts condonation={each} />
                    </Titled>
                    <Row>
                      <CondonationBadge state={each.state} />
                      {each.viewerCanRecommend && (
                        <Button onClick={() => setOpen([RecommendDialog, each])}>Give Your View</Button>
                      )}
                      {each.viewerCanDecide && (
                        <Button onClick={() => setOpen([OrderDialog, each])}>
                          {each.orderNumber ? 'Change the Order' : 'Record the Order'}
                        </Button>
                      )}
                    </Row>
                  </li>
                ))}
              </RowList>
            </Card>
            <Pager paging={paging} list={condonations} />
          </>
        )}
      </Loaded>
      {Shown && chosen && <Shown condonation={chosen} onClose={() => setOpen(undefined)} />}
    </ExamsSection>
  );
}
