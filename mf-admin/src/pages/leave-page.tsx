import { OUTCOME_NAMES } from '@haazir/schema';
import { useCommand, usePageQuery } from '@haazir/shell/sdk';
import { RequestList, useRequestFilter } from '@haazir/shell/staff';
import {
  Button,
  Card,
  formatLeaveSpan,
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
import { ShortenButton } from '../features/leave/shorten-button';
import { AttendanceSection } from './attendance-section';

const LEAVE = graphql(`
  query LeavePage($state: RequestState, $search: String, $termId: ID, $first: Int!, $after: String) {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    serverTime
    leaveRequests(state: $state, search: $search, termId: $termId, first: $first, after: $after) {
      totalCount
      nodes {
        id
        kind
        startTime
        endTime
        details
        state
        answer
        decidedAt
        decidedByName
        student {
          id
          name
          rollNumber
        }
      }
    }
  }
`);

const DECIDE = graphql(`
  mutation DecideLeave($id: ID!, $approve: Boolean!, $answer: String, $reason: String) {
    result: leaveRequestDecide(id: $id, approve: $approve, answer: $answer, reason: $reason) {
      __typename
    }
  }
`);

export function LeavePage() {
  const { state, control } = useRequestFilter();
  const [search, setSearch] = useUrlParam('search');
  const paging = useUrlPager(25);
  const query = usePageQuery(LEAVE, {
    state,
    search,
    termId: useTermParam(),
    first: paging.first,
    after: paging.after,
  });
  const decide = useCommand(DECIDE);
  const [granting, setGranting] = useState(false);
  const filters = (
    <Row>
      <SearchBox label="Search name or roll" value={search} onChange={setSearch} />
      {control}
      <TermFilter terms={query.data?.terms.nodes} none="All terms" />
    </Row>
  );

  return (
    <AttendanceSection
      title="Leave"
      subtitle="Approved leave changes the figures at once, in every class of an open term."
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setGranting(true)}>
          Grant Leave
        </Button>
      }
    >
      <Loaded query={query} failure="Failed to load requests. Please try again.">
        {({ serverTime, leaveRequests: list }) => (
          <>
            <Card title={`Requests (${list.totalCount})`} actions={filters} flush>
              <RequestList
                mayTakeBack
                requests={list.nodes.map((leave) => ({
                  ...leave,
                  action: leave.state === 'approved' && <ShortenButton leave={leave} />,
                  about: `${OUTCOME_NAMES[leave.kind][1]} · ${formatLeaveSpan(leave.startTime, leave.endTime)}`,
                }))}
                decide={(verdict) => decide(verdict).then(query.reload)}
              />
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
