import { AUDIT_ACTIONS } from '@haazir/schema';
import { usePageQuery } from '@haazir/shell/sdk';
import {
  Card,
  ChoiceFilter,
  DayFilter,
  Loaded,
  Pager,
  Row,
  SearchBox,
  useDateRange,
  useUrlPager,
  useUrlParam,
} from '@haazir/shell/ui';
import { graphql } from '../../generated';
import { AuditTable } from '../features/audit/audit-table';
import { CollegeSection } from './college-section';

const AUDIT = graphql(`
  query AuditPage(
    $person: String
    $class: String
    $action: String
    $from: Day
    $to: Day
    $first: Int!
    $after: String
  ) {
    auditEntries(
      person: $person
      class: $class
      action: $action
      from: $from
      to: $to
      first: $first
      after: $after
    ) {
      totalCount
      nodes {
        ...AuditRow
      }
    }
  }
`);

const ACTIONS = Object.entries(AUDIT_ACTIONS).sort(([, one], [, other]) => one.localeCompare(other));

export function AuditPage() {
  const [person, setPerson] = useUrlParam('person');
  const [named, setNamed] = useUrlParam('class');
  const { range, problem } = useDateRange();
  const [action] = useUrlParam('action');
  const view = { person, class: named, action, ...range };
  const paging = useUrlPager(50);
  const query = usePageQuery(AUDIT, { ...view, first: paging.first, after: paging.after });

  return (
    <CollegeSection title="Audit Trail" subtitle="Who changed what, and when. Nobody can edit it.">
      <Row align="end">
        <SearchBox label="Person, email or roll" value={person} onChange={setPerson} />
        <SearchBox label="Class, subject or code" value={named} onChange={setNamed} />
        <DayFilter name="from" label="From" />
        <DayFilter name="to" label="To" />
        <ChoiceFilter name="action" label="What" options={ACTIONS} />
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
    </CollegeSection>
  );
}
