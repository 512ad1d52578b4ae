import { EARLY_START_MINUTES, MINUTE } from '@haazir/schema';
import { useLiveClasses, usePageQuery } from '@haazir/shell/sdk';
import {
  Badge,
  Banner,
  Button,
  ButtonLink,
  Card,
  formatTime,
  Loaded,
  Loading,
  Page,
  useUrlParam,
} from '@haazir/shell/ui';
import { ClipboardPen } from 'lucide-react';
import { useNavigate, useParams } from 'react-router';
import { graphql } from '../../generated';
import { TakeAttendanceButton } from '../features/classes/take-attendance-button';
import { LiveSession } from '../features/sessions/live-session';
import { StartSessionForm } from '../features/sessions/start-session-form';
import { StudentInstructions } from '../features/sessions/student-instructions';
import { ClassNotFound } from './class-not-found';

const START_SESSION_PAGE = graphql(`
  query StartSessionPage($id: ID!, $sessionId: ID!, $started: Boolean!) {
    serverTime
    class(id: $id) {
      id
      name
      subjectCode
      studentCount
      sessionSettings {
        periods
        rotating
        rotationRequired
      }
      openSessions {
        id
        running
        startTime
      }
    }
    session(id: $sessionId) @include(if: $started) {
      ...LiveSession
    }
  }
`);

export function StartSessionPage() {
  const { id = '' } = useParams();
  const navigate = useNavigate();
  // In the address, so that a reload shows the same session and not the form.
  const [sessionId, setSessionId] = useUrlParam('session');
  const query = usePageQuery(
    START_SESSION_PAGE,
    { id, sessionId, started: sessionId !== '' },
    { fresh: true },
  );
  const { class: taught, session } = query.data ?? {};
  useLiveClasses(query, session ? [session] : []);
  const classPath = `/professor/classes/${id}`;

  function content(serverTime: string) {
    if (!taught) return <ClassNotFound />;
    if (!sessionId) {
      const running = taught.openSessions.find((open) => open.running);
      const due = taught.openSessions.find(
        ({ startTime }) => Date.parse(startTime) - Date.parse(serverTime) <= EARLY_START_MINUTES * MINUTE,
      );
      return (
        <>
          {running && (
            <Banner
              type="warning"
              action={<Button onClick={() => setSessionId(running.id)}>Show Its Codes</Button>}
            >
              A session is already running. A second one would count as another class held.
            </Banner>
          )}
          {!running && due && (
            <Banner type="warning" action={<TakeAttendanceButton classId={id} />}>
              A session is scheduled for {formatTime(due.startTime)}. Take attendance starts that one now. A
              second one would count as another class held.
            </Banner>
          )}
          <StartSessionForm
            classId={id}
            serverTime={serverTime}
            settings={taught.sessionSettings}
            onStarted={setSessionId}
          />
        </>
      );
    }
    if (session === undefined) return !query.failed && <Loading />;
    if (session?.state !== 'open') {
      return (
        <Banner type="info" action={<ButtonLink to={`${classPath}/attendance`}>See the Report</ButtonLink>}>
          {session
            ? `This session has ended, with ${session.presentCount} of ${taught.studentCount} present.`
            : 'This session has been deleted.'}
        </Banner>
      );
    }
    return (
      <>
        <Card
          title="Session Active"
          actions={!session.running && <Badge tone="accent">Scheduled, not started</Badge>}
        >
          <LiveSession
            session={session}
            studentCount={taught.studentCount}
            serverTime={serverTime}
            onEnded={() => void navigate(classPath)}
          />
        </Card>
        <StudentInstructions />
      </>
    );
  }

  return (
    <Page
      title="Start Session"
      subtitle={taught && `${taught.name} · ${taught.subjectCode}`}
      back={{ to: classPath, label: 'Back to class' }}
      actions={
        taught &&
        !sessionId && (
          <ButtonLink icon={ClipboardPen} to={`${classPath}/record`}>
            Record from Paper
          </ButtonLink>
        )
      }
      narrow={!sessionId}
    >
      <Loaded query={query} failure="Failed to load class details. Please try again.">
        {({ serverTime }) => content(serverTime)}
      </Loaded>
    </Page>
  );
}
