import { useLiveClasses, usePageQuery } from '@haazir/shell/sdk';
import { Banner, Button, Card, Loaded, Muted, Page } from '@haazir/shell/ui';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { graphql } from '../../generated';
import { LeaveDialog } from '../features/requests/leave-dialog';
import { OwnRequests } from '../features/requests/own-requests';

const REQUESTS = graphql(`
  query StudentRequests {
    serverTime
    leaveColleges {
      id
      name
    }
    leaveRequests(first: 200) {
      nodes {
        ...OwnLeave
      }
    }
    correctionRequests(first: 200) {
      nodes {
        ...OwnCorrection
      }
    }
  }
`);

const HOW_TO_CORRECT = (
  <Muted>
    Marked absent, though you were in class? Open that <Link to="/student">class's history</Link>, and tap “I
    was there”.
  </Muted>
);

export function RequestsPage() {
  const query = usePageQuery(REQUESTS, {});
  const [asking, setAsking] = useState(false);
  useLiveClasses(query);
  const ask = Boolean(query.data?.leaveColleges.length) && (
    <Button variant="primary" icon={Plus} onClick={() => setAsking(true)}>
      Ask for Leave
    </Button>
  );

  return (
    <Page title="Requests" subtitle="Leave and corrections, and their answers" actions={ask}>
      <Loaded query={query} failure="Failed to load requests. Please try again.">
        {({ serverTime, leaveColleges, leaveRequests, correctionRequests }) => (
          <>
            {leaveColleges.length === 0 && (
              <Banner type="info">
                Leave is a college's to give, and you have none here. Your professor can excuse you.
              </Banner>
            )}
            <Card footer={HOW_TO_CORRECT} flush>
              <OwnRequests
                requests={[...leaveRequests.nodes, ...correctionRequests.nodes]}
                onChange={query.reload}
              />
            </Card>
            {asking && (
              <LeaveDialog
                colleges={leaveColleges}
                serverTime={serverTime}
                onSaved={query.reload}
                onClose={() => setAsking(false)}
              />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
