import { useCommand } from '@haazir/shell/sdk';
import { Banner, Button, ButtonLink, ProgressBar, Row, useAction } from '@haazir/shell/ui';
import { ListChecks, Plus, RefreshCw, Square } from 'lucide-react';
import { graphql } from '../../../../generated';
import type { ProjectedSessionFragment } from '../../../../generated/graphql';
import { END_SESSION } from '../session-calls';
import { SessionWarnings } from '../session-warnings';
import { useFreshCodes } from '../use-fresh-codes';
import styles from './projector.module.css';
import { SecondSessionNotice } from './second-session-notice';
import { TimeLeft } from './time-left';

graphql(`
  fragment ProjectedSession on AttendanceSession {
    ...LiveSession
    markCount
    reopenableUntil
    viewerCanChange
    viewerCanDelete
    viewerOnlyCovers
    lectureStart
    topic
    takenWith {
      id
      presentCount
      class {
        id
        name
        studentCount
      }
    }
    justEndedSession {
      id
      startTime
      reopenableUntil
    }
    class {
      id
      name
      subjectCode
      studentCount
      pendingCount
      sessionSettings {
        rotationRequired
      }

      emptySessions {
        id
      }
    }
  }
`);

const EXTEND = graphql(`
  mutation ExtendSession($id: ID!, $minutes: Int!) {
    result: sessionExtend(id: $id, minutes: $minutes) {
      session {
        id
        endTime
      }
    }
  }
`);

const SET_ROTATING = graphql(`
  mutation SetRotating($id: ID!, $rotating: Boolean!) {
    result: sessionSetRotating(id: $id, rotating: $rotating) {
      session {
        ...LiveSession
      }
    }
  }
`);

const EXTENSION_MINUTES = 2;
const UPDATE_FAILED = 'Failed to update session. Please try again.';

export interface ViewProps {
  session: ProjectedSessionFragment;
  onChange: () => void;
}

/** Classes that are taught together have one name and one count. */
export function hallOf(session: ProjectedSessionFragment) {
  const all = [session, ...session.takenWith];
  return {
    name: all
      .map((each) => each.class.name)
      .sort()
      .join(' and '),
    presentCount: all.reduce((sum, each) => sum + each.presentCount, 0),
    studentCount: all.reduce((sum, each) => sum + each.class.studentCount, 0),
  };
}

function Controls({ session: { id, rotating, class: taught }, onChange }: ViewProps) {
  const [sendExtend, sendRotating, sendEnd] = [
    useCommand(EXTEND),
    useCommand(SET_ROTATING),
    useCommand(END_SESSION),
  ];
  const extend = useAction(() => sendExtend({ id, minutes: EXTENSION_MINUTES }), UPDATE_FAILED);
  const rotate = useAction(() => sendRotating({ id, rotating: !rotating }).then(onChange), UPDATE_FAILED);
  const end = useAction(() => sendEnd({ id }).then(onChange), 'Failed to end session. Please try again.');
  const error = end.error ?? rotate.error ?? extend.error;
  const locked = rotating && taught.sessionSettings.rotationRequired;
  return (
    <>
      {error && <Banner type="error">{error}</Banner>}
      <Row>
        <Button
          icon={Plus}
          busy={extend.busy}
          aria-label={`Extend by ${EXTENSION_MINUTES} min`}
          onClick={() => extend.run()}
        >
          {EXTENSION_MINUTES} min
        </Button>
        <Button
          icon={RefreshCw}
          busy={rotate.busy}
          aria-pressed={rotating}
          disabled={locked}
          title={locked ? 'Your college requires rotating codes' : undefined}
          onClick={() => rotate.run()}
        >
          Rotate: {rotating ? 'On' : 'Off'}
        </Button>
        <ButtonLink icon={ListChecks} to={`/professor/sessions/${id}`}>
          Roster
        </ButtonLink>
        <Button icon={Square} busy={end.busy} onClick={() => end.run()}>
          End Session
        </Button>
      </Row>
    </>
  );
}

/** What the hall sees. It never shows a student's name. */
export function OpenView({
  session,
  serverTime,
  failed,
  onChange,
}: ViewProps & { serverTime: string; failed: boolean }) {
  const freshness = useFreshCodes(session, serverTime, onChange);
  const { class: taught, passCode, qrImage, qrLink } = session;
  const { name, presentCount, studentCount } = hallOf(session);
  return (
    <div className={styles.open} data-codes={freshness}>
      <div className={styles.qr}>{qrImage && <img src={qrImage} alt="Attendance QR code" />}</div>
      <div className={styles.side}>
        <h1>
          {name} <span className={styles.quiet}>{taught.subjectCode}</span>
        </h1>
        <div>
          <p className={styles.label}>Scan, or type at {qrLink && new URL(qrLink).host}</p>
          <p className={styles.digits} data-testid="pass-code">
            <span>{passCode?.slice(0, 3)}</span>
            {passCode?.slice(3)}
          </p>
        </div>
        <div className={styles.tally}>
          <div className={styles.figures}>
            <p role="status">
              <strong>{presentCount}</strong> of {studentCount} present
            </p>
            <p>
              <strong>
                <TimeLeft
                  until={session.running ? session.endTime : session.startTime}
                  serverTime={serverTime}
                />
              </strong>{' '}
              {session.running ? 'left' : 'to go'}
            </p>
          </div>
          <ProgressBar
            percentage={studentCount && Math.round((100 * presentCount) / studentCount)}
            tone="accent"
            label="Present so far"
          />
          {taught.pendingCount > 0 && (
            <p className={styles.label}>{taught.pendingCount} waiting for approval</p>
          )}
        </div>
        <div className={styles.foot}>
          <SecondSessionNotice session={session} />
          <SessionWarnings session={session} freshness={freshness} failed={failed} />
          <Controls session={session} onChange={onChange} />
        </div>
      </div>
    </div>
  );
}
