import { useApolloClient } from '@apollo/client/react';
import {
  Badge,
  Banner,
  Button,
  Card,
  Dialog,
  DialogActions,
  Loading,
  Muted,
  RowList,
  useAction,
} from '@haazir/shell/ui';
import { useEffect, useEffectEvent, useState } from 'react';
import { graphql } from '../../../generated';
import type { RollEntryFragment } from '../../../generated/graphql';
import { RollEntryTitle } from './roll-list';
import { MARKS_FAILED, type SetMarks } from './use-set-marks';

const SPOT_CHECK = graphql(`
  query SpotCheck($id: ID!) {
    session(id: $id) {
      id
      spotCheck {
        ...RollEntry
      }
    }
  }
`);

function Called({ entry, setMarks }: { entry: RollEntryFragment; setMarks: SetMarks }) {
  const [revoked, setRevoked] = useState(false);
  const revoke = useAction(
    () => setMarks([entry.student.id], 'absent', 'Did not answer a spot check').then(() => setRevoked(true)),
    MARKS_FAILED,
  );
  return (
    <li>
      <RollEntryTitle entry={entry} />
      {revoked ? (
        <Badge tone="poor">Absent</Badge>
      ) : (
        <Button
          variant="quietDanger"
          busy={revoke.busy}
          aria-label={`Revoke ${entry.student.name}`}
          onClick={() => revoke.run()}
        >
          Revoke
        </Button>
      )}
      {revoke.error && <Banner type="error">{revoke.error}</Banner>}
    </li>
  );
}

export function SpotCheckDialog({
  sessionId,
  setMarks,
  onClose,
}: {
  sessionId: string;
  setMarks: SetMarks;
  onClose: () => void;
}) {
  const client = useApolloClient();
  const [drawn, setDrawn] = useState<RollEntryFragment[]>();
  // Not a watched query: a reconnection would draw new names while the professor is calling these.
  const draw = useAction(async () => {
    const { data } = await client.query({
      query: SPOT_CHECK,
      variables: { id: sessionId },
      fetchPolicy: 'no-cache',
    });
    setDrawn(data?.session?.spotCheck ?? []);
  }, 'Failed to draw names. Please try again.');
  const drawFirst = useEffectEvent(() => draw.run());
  useEffect(() => drawFirst(), []);

  return (
    <Dialog title="Spot Check" wide onClose={onClose}>
      <Muted>Call out these names, and revoke the mark of anyone who does not answer.</Muted>
      {draw.error && <Banner type="error">{draw.error}</Banner>}
      {!drawn && !draw.error && <Loading />}
      {drawn && (
        <Card flush>
          <RowList>
            {drawn.map((entry) => (
              <Called key={entry.student.id} entry={entry} setMarks={setMarks} />
            ))}
            {drawn.length === 0 && (
              <li>
                <Muted>Nobody is marked present yet.</Muted>
              </li>
            )}
          </RowList>
        </Card>
      )}
      <DialogActions>
        <Button busy={draw.busy} onClick={() => draw.run()}>
          Draw Again
        </Button>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
