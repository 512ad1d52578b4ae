import { useApolloClient } from '@apollo/client/react';
import { useCommand } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  ButtonLink,
  CopyButton,
  Facts,
  formatDateTime,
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
import { END_SESSION, useLiveCounts } from './session-calls';
import { SessionWarnings } from './session-warnings';
import { useFreshCodes } from './use-fresh-codes';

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
    codesChangeAt
    presentCount
  }
`);

const CODES = graphql(`
  query SessionCodes($id: ID!) {
    serverTime
    session(id: $id) {
      ...LiveSession
    }
  }
`);

export interface LiveSessionProps {
  session: LiveSessionFragment;
  studentCount: number;
  serverTime: string;
  onEnded: () => void;
}

/** An open session's codes, with a count that rises as marks arrive. */
export function LiveSession({ session, studentCount, serverTime, onEnded }: LiveSessionProps) {
  const { id, passCode, qrImage, presentCount } = session;
  const sendEnd = useCommand(END_SESSION);
  const end = useAction(() => sendEnd({ id }).then(onEnded), 'Failed to end session. Please try again.');
  useLiveCounts(id, serverTime);
  const client = useApolloClient();
  // Into the cache, without reading the rest of the page again. A failure shows as the codes grow old.
  const readCodes = () =>
    void client
      .query({
        query: CODES,
        variables: { id },
        fetchPolicy: 'network-only',
        context: { queryDeduplication: false },
      })
      .catch(() => undefined);
  const freshness = useFreshCodes(session, serverTime, readCodes);

  return (
    <Stack>
      <div className={styles.session} data-codes={freshness}>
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
              {session.rotating && <Muted>The QR changes every 10 seconds, and the digits every 30.</Muted>}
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
      <SessionWarnings session={session} freshness={freshness} />
    </Stack>
  );
}
