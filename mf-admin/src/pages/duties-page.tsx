import { DUTY_KINDS, DUTY_LABELS } from '@haazir/schema';
import { usePageQuery } from '@haazir/shell/sdk';
import {
  ButtonLink,
  Card,
  ChoiceFilter,
  Loaded,
  Page,
  Pager,
  useUrlPager,
  useUrlParam,
} from '@haazir/shell/ui';
import { Upload } from 'lucide-react';
import { Link } from 'react-router';
import { graphql } from '../../generated';
import { DutyList } from '../features/duties/duty-list';

const DUTIES = graphql(`
  query DutiesPage($kind: DutyKind, $first: Int!, $after: String) {
    duties(kind: $kind, first: $first, after: $after) {
      totalCount
      nodes {
        ...DutyRow
      }
    }
  }
`);

export function DutiesPage() {
  const [chosen] = useUrlParam('kind');
  const paging = useUrlPager(100);
  const query = usePageQuery(DUTIES, {
    kind: DUTY_KINDS.find((kind) => kind === chosen),
    first: paging.first,
    after: paging.after,
  });
  return (
    <Page
      title="Duties"
      subtitle={
        <>
          Who holds what. To give one, open <Link to="/admin/users?role=professor">the person</Link>. Advisers
          and heads decide leave once you <Link to="/admin/attendance/approvals">set its steps</Link>.
        </>
      }
      back={{ to: '/admin/users', label: 'All users' }}
      actions={
        <ButtonLink icon={Upload} to="import">
          Import
        </ButtonLink>
      }
    >
      <Loaded query={query} failure="Failed to load the duties. Please try again.">
        {({ duties }) => (
          <>
            <Card
              title={`Duties (${duties.totalCount})`}
              actions={
                <ChoiceFilter
                  name="kind"
                  label="Kind"
                  options={DUTY_KINDS.map((kind) => [kind, DUTY_LABELS[kind]] as const)}
                />
              }
              flush
            >
              <DutyList duties={duties.nodes} withHolders onChange={query.reload} />
            </Card>
            <Pager paging={paging} list={duties} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
