import { useCan, usePageQuery } from '@haazir/shell/sdk';
import { useRequestFilter } from '@haazir/shell/staff';
import {
  Button,
  Card,
  Check,
  Loaded,
  Pager,
  Row,
  SearchBox,
  TermFilter,
  useTermParam,
  useUrlPager,
  useUrlParam,
} from '@haazir/shell/ui';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import { GrantDialog } from '../features/leave/grant-dialog';
import { LeaveList } from '../features/leave/leave-list';
import { AttendanceSection } from './attendance-section';

const LEAVE = graphql(`
  query LeavePage(
    $state: RequestState
    $search: String
    $atMyDesk: Boolean
    $termId: ID
    $first: Int!
    $after: String
  ) {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    serverTime
    leaveRequests(
      state: $state
      search: $search
      atMyDesk: $atMyDesk
      termId: $termId
      first: $first
      after: $after
    ) {
      totalCount
      nodes {
        ...LeaveRow
      }
    }
  }
`);

export function LeavePage() {
  const can = useCan();
  const { state, control } = useRequestFilter();
  const [search, setSearch] = useUrlParam('search');
  const [desk, setDesk] = useUrlParam('desk');
  const paging = useUrlPager(25);
  const query = usePageQuery(LEAVE, {
    state,
    search,
    atMyDesk: desk !== '',
    termId: useTermParam(),
    first: paging.first,
    after: paging.after,
  });
  const [granting, setGranting] = useState(false);
  const filters = (
    <Row>
      <SearchBox label="Search name or roll" value={search} onChange={setSearch} />
      {can('decideLeave') && (
        <Check checked={desk !== ''} onChange={() => setDesk(desk ? '' : 'mine')}>
          Only those waiting for me
        </Check>
      )}
      {control}
      <TermFilter terms={query.data?.terms.nodes} none="All terms" />
    </Row>
  );

  return (
    <AttendanceSection
      title="Leave"
      subtitle="Approved leave changes the figures at once, in every class of an open term."
      actions={
        can('enterLeave') && (
          <Button variant="primary" icon={Plus} onClick={() => setGranting(true)}>
            Grant Leave
          </Button>
        )
      }
    >
      <Loaded query={query} failure="Failed to load requests. Please try again.">
        {({ serverTime, leaveRequests: list }) => (
          <>
            <Card title={`Requests (${list.totalCount})`} actions={filters} flush>
              <LeaveList requests={list.nodes} onChange={query.reload} />
            </Card>
            <Pager paging={paging} list={list} />
            {granting && (
              <GrantDialog
                serverTime={serverTime}
                onChange={query.reload}
                onClose={() => setGranting(false)}
              />
            )}
          </>
        )}
      </Loaded>
    </AttendanceSection>
  );
}
