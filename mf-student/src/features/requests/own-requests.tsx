import { OUTCOME_NAMES } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  Button,
  Decision,
  EmptyState,
  formatDateTime,
  formatLeaveSpan,
  LeaveWay,
  RequestBadge,
  Row,
  RowList,
  Titled,
  useQuickAction,
} from '@haazir/shell/ui';
import { Inbox } from 'lucide-react';
import { graphql } from '../../../generated';
import type { OwnCorrectionFragment, OwnLeaveFragment } from '../../../generated/graphql';
import { Certificates } from './certificates';

graphql(`
  fragment OwnLeave on LeaveRequest {
    id
    createdAt
    kind
    startTime
    endTime
    details
    state
    answer
    decidedAt
    decidedByName
    waitsFor
    steps {
      desk
      decidedByName
      decidedAt
      answer
    }
    certificates {
      id
      name
    }
  }
`);

graphql(`
  fragment OwnCorrection on CorrectionRequest {
    id
    createdAt
    details
    state
    answer
    decidedAt
    decidedByName
    scannedAt
    session {
      id
      startTime
      class {
        id
        name
        archivedAt
      }
    }
  }
`);

const WITHDRAW_LEAVE = graphql(`
  mutation WithdrawLeave($id: ID!) {
    result: leaveRequestWithdraw(id: $id) {
      __typename
    }
  }
`);

const WITHDRAW_CORRECTION = graphql(`
  mutation WithdrawCorrection($id: ID!) {
    result: correctionRequestWithdraw(id: $id) {
      __typename
    }
  }
`);

type OwnRequest = OwnLeaveFragment | OwnCorrectionFragment;

function Item({ request, onChange }: { request: OwnRequest; onChange: () => void }) {
  const isLeave = 'kind' in request;
  const send = useCommand<object, { id: string }>(isLeave ? WITHDRAW_LEAVE : WITHDRAW_CORRECTION);
  const withdraw = useQuickAction(
    () => send({ id: request.id }).then(onChange),
    'Failed to withdraw the request. Please try again.',
  );
  return (
    <li>
      <Titled title={isLeave ? OUTCOME_NAMES[request.kind][1] : `I was there: ${request.session.class.name}`}>
        <div>
          {isLeave
            ? formatLeaveSpan(request.startTime, request.endTime)
            : formatDateTime(request.session.startTime)}
        </div>
        <div>“{request.details}”</div>
        {!isLeave && request.scannedAt && <div>Scanned on {formatDateTime(request.scannedAt)}</div>}
        {!isLeave && request.state === 'pending' && request.session.class.archivedAt && (
          <div>
            The class is over, so this can no longer be answered. Ask the college's office if it matters.
          </div>
        )}
        {isLeave && <LeaveWay leave={request} />}
        <Decision request={request} />
        {isLeave && <Certificates leave={request} onChange={onChange} />}
      </Titled>
      <Row>
        <RequestBadge state={request.state} />
        {request.state === 'pending' && (
          <Button variant="quiet" busy={withdraw.busy} onClick={() => withdraw.run()}>
            Withdraw
          </Button>
        )}
      </Row>
    </li>
  );
}

export function OwnRequests({ requests, onChange }: { requests: OwnRequest[]; onChange: () => void }) {
  if (requests.length === 0)
    return (
      <EmptyState icon={Inbox} title="No requests">
        What you ask for, and the answer, shows here.
      </EmptyState>
    );
  return (
    <RowList>
      {[...requests]
        .sort((one, other) => other.createdAt.localeCompare(one.createdAt))
        .map((request) => (
          <Item key={request.id} request={request} onChange={onChange} />
        ))}
    </RowList>
  );
}
