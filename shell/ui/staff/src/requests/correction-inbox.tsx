import { formatDateTime } from '@haazir/schema';
import { Card, Loaded, Pager, usePager } from '../../..';
import { useCommand, usePageQuery } from '../../../../sdk';
import { graphql } from '../../generated';
import { RequestList, useRequestFilter } from './request-list';

graphql(`
  fragment CorrectionRow on CorrectionRequest {
    id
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
    session {
      id
      startTime
      locked
      class {
        id
        name
      }
    }
  }
`);

const CORRECTIONS = graphql(`
  query Corrections($state: RequestState, $first: Int!, $after: String) {
    correctionRequests(state: $state, first: $first, after: $after) {
      totalCount
      nodes {
        ...CorrectionRow
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

const DECIDE = graphql(`
  mutation DecideCorrection($id: ID!, $approve: Boolean!, $answer: String, $reason: String) {
    result: correctionRequestDecide(id: $id, approve: $approve, answer: $answer, reason: $reason) {
      __typename
    }
  }
`);

/** Students who say "I was there". Approving marks them present. */
export function CorrectionInbox() {
  const { state, control } = useRequestFilter();
  const paging = usePager(25, state);
  const query = usePageQuery(CORRECTIONS, { state, first: paging.first, after: paging.after });
  const decide = useCommand(DECIDE);

  return (
    <Loaded query={query} failure="Failed to load requests. Please try again.">
      {({ correctionRequests: list }) => (
        <>
          <Card title={`“I was there” (${list.totalCount})`} actions={control} flush>
            <RequestList
              requests={list.nodes.map((request) => ({
                ...request,
                dayIsLocked: request.session.locked,
                about: `${request.session.class.name} · ${formatDateTime(request.session.startTime)}`,
              }))}
              decide={(verdict) => decide(verdict).then(query.reload)}
            />
          </Card>
          <Pager paging={paging} list={list} />
        </>
      )}
    </Loaded>
  );
}
