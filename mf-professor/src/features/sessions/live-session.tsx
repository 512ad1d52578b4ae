import { formatDateTime } from '@haazir/schema';
import { useCommand, usePageQuery, useReloadAt } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  ButtonLink,
  CopyButton,
  Facts,
  Muted,
  ProgressBar,
  Row,
  Stack,
  useAction,
} from '@haazir/shell/ui';
import { ListChecks, Maximize, Square } from 'lucide-react';
import { graphql } from '../../../generated';
import type { LiveSessionFragment } from '../../../generated/graphql';
import styles from './live-session.module.css';
import { END_SESSION, useLiveMarks } from './session-calls';
import { SessionWarnings } from './session-warnings';

graphql(`
  fragment LiveSession on AttendanceSession {
    id
    state
    running
    rotating
    startTime
    endTime
    passCode
    qrLink
    qrImage
    presentCount
  }
`);

const CODES = graphql(`
  query SessionCodes($id: ID!) {
    serverTime
    session(id: $id) {
      ...LiveSession
      codesChangeAt
    }
  }
`);

/** Keeps a rotating session's codes current in the cache, without reading the rest of the page again. */
function Rotation({ id }: { id: string }) {
  const { data, reload } = usePageQuery(CODES, { id }, { fresh: true });
  useReloadAt([data?.session?.codesChangeAt], data?.serverTime, reload);
  return <Muted>The QR changes every 10 seconds, and the digits every 30.</Muted>;
}

export interface LiveSessionProps {
  session: LiveSessionFragment;
  studentCount: number;
  onEnded: () => void;
}

/** An open session's codes, with a count that rises as marks arrive. */
export function LiveSession({ session, studentCount, onEnded }: LiveSessionProps) {
  const { id, passCode, qrImage, presentCount } = session;
  const sendEnd = useCommand(END_SESSION);
  const end = useAction(() => sendEnd({ id }).then(onEnded), 'Failed to end session. Please try again.');
  useLiveMarks(id);

  return (
    <Stack>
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
              {session.rotating && <Rotation id={id} />}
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
            <ButtonLink icon={Maximize} to={`/professor/sessions/${id}/projector`}>
              Projector View
            </ButtonLink>
            <ButtonLink icon={ListChecks} to={`/professor/sessions/${id}`}>
              Roster
            </ButtonLink>
            <Button icon={Square} busy={end.busy} onClick={() => end.run()}>
              End Session
            </Button>
          </Row>
        </Stack>
      </div>
      <SessionWarnings session={session} />
    </Stack>
  );
}
