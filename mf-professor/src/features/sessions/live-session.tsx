import { formatDateTime, isLoopback } from '@haazir/schema';
import { useCommand, useHost, useLiveReload } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  CopyButton,
  Facts,
  Muted,
  ProgressBar,
  Row,
  Stack,
  useAction,
} from '@haazir/shell/ui';
import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '../../../generated';
import type { LiveSessionFragment } from '../../../generated/graphql';
import styles from './live-session.module.css';

graphql(`
  fragment LiveSession on AttendanceSession {
    id
    state
    running
    startTime
    endTime
    passCode
    qrLink
    qrImage
    presentCount
  }
`);

const MARKED = graphql(`
  subscription AttendanceMarked($sessionId: ID!) {
    attendanceMarked(sessionId: $sessionId) {
      id
      presentCount
    }
  }
`);

const END_SESSION = graphql(`
  mutation EndSession($id: ID!) {
    result: sessionEnd(id: $id) {
      session {
        id
        state
        running
      }
      userErrors {
        code
        message
        field
      }
    }
  }
`);

export interface LiveSessionProps {
  session: LiveSessionFragment;
  studentCount: number;
  onEnded: () => void;
  children?: ReactNode;
}

/** An open session's codes, with a count that rises as marks arrive. */
export function LiveSession({ session, studentCount, onEnded, children }: LiveSessionProps) {
  const { id, passCode, qrImage, qrLink, presentCount } = session;
  const { connected } = useHost();
  const sendEnd = useCommand(END_SESSION);
  const end = useAction(() => sendEnd({ id }).then(onEnded), 'Failed to end session. Please try again.');
  useLiveReload(MARKED, { sessionId: id });

  return (
    <Stack>
      {!connected && <Banner type="warning">Connection lost. The count will catch up by itself.</Banner>}
      {!session.running && (
        <Banner type="info">Not open yet. The codes work from {formatDateTime(session.startTime)}.</Banner>
      )}
      <div className={styles.session}>
        {qrImage && (
          <img className={styles.qr} src={qrImage} alt="Attendance QR code" width={328} height={328} />
        )}
        <Stack gap="wide">
          {passCode && (
            <div>
              <Muted>Pass Code</Muted>
              <Row>
                <span className={styles.digits} data-testid="pass-code">
                  {passCode}
                </span>
                <CopyButton text={passCode} label="Copy" />
              </Row>
            </div>
          )}
          <Stack gap="tight">
            <p role="status">
              <strong className={styles.count}>{presentCount}</strong> of {studentCount} present
            </p>
            <ProgressBar
              percentage={studentCount && Math.round((100 * presentCount) / studentCount)}
              tone="accent"
              label="Present so far"
            />
          </Stack>
          <Facts
            items={[
              ['Start Time', formatDateTime(session.startTime)],
              ['End Time', formatDateTime(session.endTime)],
            ]}
          />
          {end.error && <Banner type="error">{end.error}</Banner>}
          <Row>
            {children}
            <Button icon={Square} busy={end.busy} onClick={() => end.run()}>
              End Session
            </Button>
          </Row>
        </Stack>
      </div>
      {qrLink && isLoopback(qrLink) && (
        <Banner type="info">
          Phones cannot use this QR: it points at {new URL(qrLink).host}, which only this computer can reach.
          Start Haazir with HOST=0.0.0.0, or set PUBLIC_URL.
        </Banner>
      )}
    </Stack>
  );
}
