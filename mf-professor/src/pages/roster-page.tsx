import { LOCKED_DAY } from '@haazir/schema';
import { useHost, useLiveClasses, useWholeList } from '@haazir/shell/sdk';
import { BrowserPairs, NOT_YOUR_DAY, TopicForm } from '@haazir/shell/staff';
import { Banner, Button, ButtonLink, formatSpan, Loaded, Page, PathTabs } from '@haazir/shell/ui';
import { Megaphone, QrCode } from 'lucide-react';
import { useState } from 'react';
import { useParams } from 'react-router';
import { graphql } from '../../generated';
import { RollList } from '../features/roll/roll-list';
import { SpotCheckDialog } from '../features/roll/spot-check-dialog';
import { type SetMarks, useSetMarks } from '../features/roll/use-set-marks';
import { WaitingToJoin } from '../features/roster/approve-all';
import { SessionNotFound } from './session-not-found';
import { useLiveRoll } from './use-live-roll';

const ROSTER = graphql(`
  query SessionRoster($id: ID!, $after: String) {
    serverTime
    session(id: $id) {
      id
      state
      startTime
      endTime
      reopenableUntil
      locked
      viewerCanChange
      viewerOnlyCovers
      lectureStart
      topic
      takenWith {
        id
        class {
          id
          name
        }
      }
      class {
        id
        name
        subjectCode
        pendingCount
        browserPairs {
          names
          sessionCount
          lastAt
        }
      }
      roll(first: 500, after: $after) {
        nodes {
          ...RollEntry
        }
      }
    }
  }
`);

const ROLL_CHANGED = graphql(`
  subscription RollChanged($sessionId: ID!, $since: DateTime) {
    rollChanged(sessionId: $sessionId, since: $since) {
      entries {
        ...RollEntry
      }
    }
  }
`);

function Roster({ id }: { id: string }) {
  const { connected } = useHost();
  const query = useWholeList(ROSTER, { id }, (data) => data.session?.roll);
  const session = query.data?.session;
  const readOnly = !session?.viewerCanChange || session.locked;
  const [checking, setChecking] = useState(false);
  const send = useSetMarks(id);
  const setMarks: SetMarks = (...change) => send(...change).then(query.reload);
  const changed = useLiveRoll(ROLL_CHANGED, session?.id, query);
  const entries = query.nodes.map((entry) => changed.get(entry.student.id) ?? entry);
  useLiveClasses(query, session ? [session] : []);

  const back = session?.viewerOnlyCovers
    ? { to: '/professor', label: 'Dashboard' }
    : { to: session ? `/professor/classes/${session.class.id}` : '/professor', label: 'Back to class' };
  const actions = session && (
    <>
      <Button icon={Megaphone} disabled={readOnly} onClick={() => setChecking(true)}>
        Spot Check
      </Button>
      {(session.state === 'open' || session.reopenableUntil) && (
        <ButtonLink icon={QrCode} to="projector">
          Projector View
        </ButtonLink>
      )}
    </>
  );
  return (
    <Page
      title="Roster"
      subtitle={session && `${session.class.name} · ${formatSpan(session.startTime, session.endTime)}`}
      back={back}
      actions={actions}
    >
      {session && session.takenWith.length > 0 && (
        <PathTabs
          label="Classes taught together"
          tabs={[session, ...session.takenWith]
            .map((each) => [`/professor/sessions/${each.id}`, each.class.name] as const)
            .sort(([, one], [, other]) => one.localeCompare(other))}
        />
      )}
      {session?.lectureStart && session.state === 'ended' && session.viewerCanChange && (
        <TopicForm session={session} />
      )}
      {!connected && <Banner type="warning">Connection lost. The roster will catch up by itself.</Banner>}
      {session?.locked && <Banner type="warning">{LOCKED_DAY}</Banner>}
      {session?.viewerCanChange === false && <Banner type="info">{NOT_YOUR_DAY}</Banner>}
      {session && <WaitingToJoin taught={session.class} onDecided={query.reload} />}
      <Loaded query={query} failure="Failed to load the roster. Please try again.">
        {() =>
          session ? (
            <RollList entries={entries} setMarks={setMarks} locked={readOnly} reloading={query.loading} />
          ) : (
            <SessionNotFound />
          )
        }
      </Loaded>
      {session && <BrowserPairs pairs={session.class.browserPairs} />}
      {checking && <SpotCheckDialog sessionId={id} setMarks={setMarks} onClose={() => setChecking(false)} />}
    </Page>
  );
}

/** Made anew for each session, since what has been heard of one's marks says nothing of the next. */
export function RosterPage() {
  const { id = '' } = useParams();
  return <Roster key={id} id={id} />;
}
