import { useLiveClasses, usePageQuery, useReloadAt } from '@haazir/shell/sdk';
import { Loaded } from '@haazir/shell/ui';
import { useEffect } from 'react';
import { useNavigate, useParams } from 'react-router';
import { graphql } from '../../generated';
import { WaitingToJoin } from '../features/roster/approve-all';
import { EndedView } from '../features/sessions/projector/ended-view';
import { OpenView } from '../features/sessions/projector/open-view';
import { Stage } from '../features/sessions/projector/stage';
import { useLiveCounts } from '../features/sessions/session-calls';
import { SessionNotFound } from './session-not-found';

const PROJECTOR = graphql(`
  query Projector($id: ID!) {
    serverTime
    session(id: $id) {
      ...ProjectedSession
    }
  }
`);

export function ProjectorPage() {
  const { id = '' } = useParams();
  const navigate = useNavigate();
  const query = usePageQuery(PROJECTOR, { id }, { fresh: true });
  const { session, serverTime = '' } = query.data ?? {};
  useLiveCounts(id, serverTime);
  useLiveClasses(query, session ? [session] : []);
  useReloadAt(
    [session?.reopenableUntil, session?.justEndedSession?.reopenableUntil],
    serverTime,
    query.reload,
  );
  useEffect(() => {
    document.title = 'Taking Attendance';
  }, []);

  return (
    <Stage
      onClose={() =>
        void navigate(
          session && !session.lectureStart && !session.viewerOnlyCovers
            ? `/professor/classes/${session.class.id}`
            : '/professor',
        )
      }
    >
      {session?.state === 'open' && (
        <OpenView session={session} serverTime={serverTime} failed={query.failed} onChange={query.reload} />
      )}
      {session?.state === 'ended' && (
        <EndedView session={session} onChange={query.reload}>
          <WaitingToJoin taught={session.class} onDecided={query.reload} />
        </EndedView>
      )}
      {!session && (
        <div>
          <Loaded query={query} failure="Failed to load the session. Please try again.">
            {() => <SessionNotFound />}
          </Loaded>
        </div>
      )}
    </Stage>
  );
}
