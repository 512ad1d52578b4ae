import { usePageQuery } from '@haazir/shell/sdk';
import {
  Card,
  DayFilter,
  Loaded,
  Page,
  Pager,
  Row,
  SearchBox,
  useDateRange,
  usePager,
  useUrlParam,
} from '@haazir/shell/ui';
import { graphql } from '../../generated';
import { AuditTable } from '../features/audit/audit-table';

const AUDIT = graphql(`
  query AuditPage($person: String, $class: String, $from: Day, $to: Day, $first: Int!, $after: String) {
    auditEntries(person: $person, class: $class, from: $from, to: $to, first: $first, after: $after) {
      totalCount
      nodes {
        ...AuditRow
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export function AuditPage() {
  const [person, setPerson] = useUrlParam('person');
  const [named, setNamed] = useUrlParam('class');
  const { range, problem } = useDateRange();
  const view = { person, class: named, ...range };
  const paging = usePager(50, view);
  const query = usePageQuery(AUDIT, { ...view, first: paging.first, after: paging.after });

  return (
    <Page
      title="Audit Trail"
      subtitle="Who changed what, and when. Nobody can edit it."
      back={{ to: '/admin/colleges', label: 'College' }}
    >
      <Row align="end">
        <SearchBox label="Person, email or roll" value={person} onChange={setPerson} />
        <SearchBox label="Class or code" value={named} onChange={setNamed} />
        <DayFilter name="from" label="From" />
        <DayFilter name="to" label="To" />
      </Row>
      {problem}
      <Loaded query={query} failure="Failed to load the audit trail. Please try again.">
        {({ auditEntries }) => (
          <>
            <Card flush>
              <AuditTable entries={auditEntries.nodes} />
            </Card>
            <Pager paging={paging} list={auditEntries} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
