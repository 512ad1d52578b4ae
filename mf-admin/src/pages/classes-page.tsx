import { usePageQuery } from '@haazir/shell/sdk';
import {
  Button,
  Card,
  EmptyState,
  Loaded,
  Page,
  Pager,
  RowList,
  SearchBox,
  usePager,
  useUrlParam,
} from '@haazir/shell/ui';
import { Plus, Presentation, SearchX } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import { AddClassDialog } from '../features/classes/add-class-dialog';
import { ClassCard } from '../features/classes/class-card';

const CLASSES = graphql(`
  query ClassesPage($search: String, $first: Int!, $after: String) {
    classes(search: $search, first: $first, after: $after) {
      totalCount
      nodes {
        ...CollegeClass
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export function ClassesPage() {
  const [search, setSearch] = useUrlParam('search');
  const paging = usePager(25, search);
  const query = usePageQuery(CLASSES, { search, first: paging.first, after: paging.after });
  const [adding, setAdding] = useState(false);
  const [expandedId, setExpandedId] = useState<string>();
  const classes = query.data?.classes;

  const list = (
    <Card
      title={`Classes (${classes?.totalCount ?? 0})`}
      actions={<SearchBox label="Search subject or professor" value={search} onChange={setSearch} />}
      flush
    >
      <RowList>
        {classes?.nodes.map((held) => (
          <ClassCard
            key={held.id}
            held={held}
            expanded={held.id === expandedId}
            onToggle={() => setExpandedId(held.id === expandedId ? undefined : held.id)}
            onChange={query.reload}
          />
        ))}
      </RowList>
      {!classes?.totalCount &&
        (search ? (
          <EmptyState icon={SearchX} title="Nothing matches" />
        ) : (
          <EmptyState icon={Presentation} title="No classes">
            Get started by adding a new class.
          </EmptyState>
        ))}
    </Card>
  );

  return (
    <Page
      title="Manage Classes"
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add Class
        </Button>
      }
    >
      <Loaded query={query} failure="Failed to load classes. Please try again." fallback={list}>
        {() => list}
      </Loaded>
      {classes && <Pager paging={paging} list={classes} />}
      {adding && <AddClassDialog onSaved={query.reload} onClose={() => setAdding(false)} />}
    </Page>
  );
}
