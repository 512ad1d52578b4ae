import { OFFICE_PATH, OUTCOME_NAMES } from '@haazir/schema';
import { type PageQuery, useCommand, useHost, useLiveClasses, usePageQuery } from '../../../sdk';
import {
  Card,
  formatDateTime,
  Loaded,
  Pager,
  Row,
  TermFilter,
  useHome,
  useTermParam,
  useUrlPager,
} from '../../../ui';
import { graphql } from '../../generated';
import { ChangeRequests } from './change-requests';
import { RequestList, useRequestFilter } from './request-list';
import { RollDisagreements } from './roll-disagreements';
import { RollRequests } from './roll-requests';
import { Objections } from './objections';

graphql(`
  fragment CorrectionRow on CorrectionRequest {
    id
    details
    state
    outcome
    scannedAt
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
      viewerCanChange
      viewerCanOverrideLock
      class {
        id
        name
      }
    }
  }
`);

const CORRECTIONS = graphql(`
  query Corrections($state: RequestState, $termId: ID, $first: Int!, $after: String) {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    serverTime
    rollDisagreements(first: 50) {
      totalCount
      nodes {
        ...DisagreementRow
      }
    }
    objections(state: $state, first: 50) {
      totalCount
      nodes {
        ...ObjectionRow
      }
    }
    changeRequests(state: $state, first: 50) {
      nodes {
        ...ChangeRequestRow
      }
    }
    rollRequests(state: $state, first: 50) {
      nodes {
        ...RollRequestRow
      }
    }
    correctionRequests(state: $state, termId: $termId, first: $first, after: $after) {
      totalCount
      nodes {
        ...CorrectionRow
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

function KeptLive({ query }: { query: PageQuery<{ serverTime: string }> }) {
  useLiveClasses(query);
  return null;
}

/** Students who say "I was there". Approving marks them present. */
export function CorrectionInbox() {
  const { state, control } = useRequestFilter();
  const paging = useUrlPager(25);
  const query = usePageQuery(CORRECTIONS, {
    state,
    termId: useTermParam(),
    first: paging.first,
    after: paging.after,
  });
  const decide = useCommand(DECIDE);
  const { user } = useHost();
  const inOffice = useHome() === OFFICE_PATH;

  return (
    <Loaded query={query} failure="Failed to load requests. Please try again.">
      {({ terms, objections, rollDisagreements, rollRequests, changeRequests, correctionRequests: list }) => (
        <>
          <Row>
            {control}
            <TermFilter terms={terms.nodes.filter(({ closedAt }) => !closedAt)} />
          </Row>
          <RollDisagreements list={rollDisagreements} onChange={query.reload} />
          <Objections list={objections} onChange={query.reload} />
          <ChangeRequests requests={changeRequests.nodes} onChange={query.reload} />
          <RollRequests rolls={rollRequests.nodes} onChange={query.reload} />
          <Card title={`“I was there” (${list.totalCount})`} flush>
            <RequestList
              requests={list.nodes.map((request) => ({
                ...request,
                dayIsLocked: request.session.locked,
                viewerCanOverrideLock: request.session.viewerCanOverrideLock,
                about: `${request.session.class.name} · ${formatDateTime(request.session.startTime)} · Now: ${request.outcome ? OUTCOME_NAMES[request.outcome][1] : 'not counted'}`,
                note:
                  request.scannedAt &&
                  `Their phone says that it scanned the QR on ${formatDateTime(request.scannedAt)}. A forwarded photo would look the same.`,
                ...(!request.session.viewerCanChange &&
                  (inOffice ? { waitsFor: 'the professor' } : { readOnly: true })),
              }))}
              decide={(verdict) => decide(verdict).then(query.reload)}
            />
          </Card>
          <Pager paging={paging} list={list} />
          {user.role === 'professor' && <KeptLive query={query} />}
        </>
      )}
    </Loaded>
  );
}
