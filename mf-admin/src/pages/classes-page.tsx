import { useCan, usePageQuery } from '@haazir/shell/sdk';
import {
  ArchiveTabs,
  Button,
  ButtonLink,
  Card,
  Check,
  ChoiceFilter,
  EmptyState,
  Loaded,
  Page,
  Pager,
  Row,
  RowList,
  SearchBox,
  TermFilter,
  useTermParam,
  useUrlPager,
  useUrlParam,
} from '@haazir/shell/ui';
import { Archive, Plus, Presentation, SearchX, Upload } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import { AddClassDialog } from '../features/classes/add-class-dialog';
import { ArchiveDialog } from '../features/classes/archive-dialog';
import { ClassCard } from '../features/classes/class-card';

const CLASSES = graphql(`
  query ClassesPage($filter: ClassFilter, $first: Int!, $after: String) {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    placements {
      departments
    }
    classes(filter: $filter, first: $first, after: $after) {
      totalCount
      nodes {
        ...CollegeClass
      }
    }
  }
`);

export function ClassesPage() {
  const can = useCan();
  const [search, setSearch] = useUrlParam('search');
  const archived = useUrlParam('show')[0] === 'archived';
  const [idle, setIdle] = useUrlParam('idle');
  const filter = { search, archived, idle: idle !== '', department: useUrlParam('department')[0] };
  const paging = useUrlPager(25);
  const [endingTerm, setEndingTerm] = useState(false);
  const termId = useTermParam();
  const query = usePageQuery(CLASSES, {
    filter: termId ? { ...filter, archived: null, termId } : filter,
    first: paging.first,
    after: paging.after,
  });
  const [adding, setAdding] = useState(false);
  const [expandedId, setExpandedId] = useState<string>();
  const classes = query.data?.classes;

  const list = (
    <Card
      title={`Classes (${classes?.totalCount ?? 0})`}
      actions={
        <Row>
          <SearchBox label="Search subject or professor" value={search} onChange={setSearch} />
          <Check checked={filter.idle} onChange={() => setIdle(idle ? '' : 'true')}>
            No register in two weeks
          </Check>
        </Row>
      }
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
        (search || archived || idle || filter.department ? (
          <EmptyState
            icon={SearchX}
            title={search || idle || filter.department ? 'Nothing matches' : 'No archived classes'}
          />
        ) : (
          <EmptyState icon={Presentation} title="No classes">
            Get started by adding a new class.
          </EmptyState>
        ))}
    </Card>
  );

  return (
    <Page
      title={can('allotClasses') ? 'Manage Classes' : 'Classes'}
      actions={
        can('allotClasses') && (
          <>
            <ButtonLink icon={Upload} to={termId ? `import?term=${termId}` : 'import'}>
              Import
            </ButtonLink>
            <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
              Add Class
            </Button>
          </>
        )
      }
    >
      <Row justify="between">
        <Row align="end">
          {!termId && <ArchiveTabs />}
          <TermFilter terms={query.data?.terms.nodes} none={archived ? 'All terms' : undefined} />
          <ChoiceFilter
            name="department"
            label="Department"
            options={query.data?.placements.departments ?? []}
          />
        </Row>
        {can('manageTerms') && !termId && Boolean(classes?.totalCount) && (
          <Button variant="quiet" icon={Archive} onClick={() => setEndingTerm(true)}>
            {archived ? 'Restore a Term' : 'Archive a Term'}
          </Button>
        )}
      </Row>
      {endingTerm && (
        <ArchiveDialog view={filter} onChange={query.reload} onClose={() => setEndingTerm(false)} />
      )}
      <Loaded query={query} failure="Failed to load classes. Please try again." fallback={list}>
        {() => list}
      </Loaded>
      {classes && <Pager paging={paging} list={classes} />}
      {adding && (
        <AddClassDialog
          terms={query.data?.terms.nodes.filter(({ closedAt }) => !closedAt) ?? []}
          termId={termId}
          onSaved={query.reload}
          onClose={() => setAdding(false)}
        />
      )}
    </Page>
  );
}
