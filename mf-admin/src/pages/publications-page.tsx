import { adminPath, useCan, usePageQuery } from '@haazir/shell/sdk';
import {
  Badge,
  ButtonLink,
  Card,
  EmptyState,
  formatDate,
  Loaded,
  Option,
  Pager,
  plural,
  Row,
  RowList,
  useUrlPager,
} from '@haazir/shell/ui';
import { FileCheck } from 'lucide-react';
import { Link } from 'react-router';
import { graphql } from '../../generated';
import { scopeOf, titleOf } from '../features/exams/publication';
import { ExamsSection } from './exams-section';

const PUBLICATIONS = graphql(`
  query PublicationsPage($first: Int!, $after: String) {
    publications(first: $first, after: $after) {
      totalCount
      nodes {
        ...PublicationHead
      }
    }
  }
`);

export function PublicationsPage() {
  const paging = useUrlPager(20);
  const query = usePageQuery(PUBLICATIONS, { first: paging.first, after: paging.after });
  const publish = useCan()('publishLists') && (
    <ButtonLink variant="primary" icon={FileCheck} to={adminPath('/exams/publish')}>
      Publish a List
    </ButtonLink>
  );
  return (
    <ExamsSection
      title="Published Lists"
      subtitle="Each is numbered and kept as it was. A correction is a new list."
      actions={publish}
    >
      <Loaded query={query} failure="Failed to load the lists. Please try again.">
        {({ publications }) => (
          <>
            <Card flush>
              {publications.totalCount === 0 && (
                <EmptyState icon={FileCheck} title="No list has been published">
                  An admin or the exam cell publishes one each month, and a final one before the exams.
                </EmptyState>
              )}
              <RowList>
                {publications.nodes.map((list) => (
                  <Option
                    key={list.id}
                    title={<Link to={adminPath(`/exams/lists/${list.id}`)}>{titleOf(list)}</Link>}
                    about={`${scopeOf(list)} · published ${formatDate(list.createdAt)} · ${list.counts.short} of ${plural(list.counts.students, 'student')} short`}
                  >
                    <Row>
                      {list.replacedByNumber && <Badge>Replaced by No. {list.replacedByNumber}</Badge>}
                      {list.isOpenToObjections && <Badge tone="accent">Open to objections</Badge>}
                      {list.counts.openObjections > 0 && (
                        <Badge tone="caution">
                          {plural(list.counts.openObjections, 'objection')} waiting
                        </Badge>
                      )}
                    </Row>
                  </Option>
                ))}
              </RowList>
            </Card>
            <Pager paging={paging} list={publications} />
          </>
        )}
      </Loaded>
    </ExamsSection>
  );
}
