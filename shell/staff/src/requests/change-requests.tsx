import { useCommand } from '../../../sdk';
import { Card } from '../../../ui';
import { graphql } from '../../generated';
import type { ChangeRequestRowFragment } from '../../generated/graphql';
import { RequestList } from './request-list';

graphql(`
  fragment ChangeRequestRow on ChangeRequest {
    id
    summary
    reason
    state
    answer
    decidedAt
    decidedByName
    viewerCanDecide
    askedBy {
      id
      name
    }
    class {
      id
      name
    }
  }
`);

const DECIDE = graphql(`
  mutation DecideChange($id: ID!, $approve: Boolean!, $answer: String, $reason: String) {
    result: changeRequestDecide(id: $id, approve: $approve, answer: $answer, reason: $reason) {
      __typename
    }
  }
`);

/** Professors' changes to sessions that were too old for them. */
export function ChangeRequests({
  requests,
  onChange,
}: {
  requests: ChangeRequestRowFragment[];
  onChange: () => void;
}) {
  const decide = useCommand(DECIDE);
  if (requests.length === 0) return null;
  return (
    <Card title={`Late changes (${requests.length})`} flush>
      <RequestList
        requests={requests.map((request) => ({
          ...request,
          student: { name: request.askedBy.name, rollNumber: null },
          about: `${request.class.name} · ${request.summary}`,
          details: request.reason ?? '',
          waitsFor: request.viewerCanDecide ? undefined : 'the head, or on a locked day an admin',
        }))}
        decide={(verdict) => decide(verdict).then(onChange)}
      />
    </Card>
  );
}
