import { useCommand } from '@haazir/shell/sdk';
import { Banner, Button, ButtonLink, ConfirmDialog, formatDateTime, Row } from '@haazir/shell/ui';
import { useState } from 'react';
import { DELETE_SESSION } from './session-calls';

interface Props {
  classId: string;
  session: { id: string; startTime: string; viewerCanChange: boolean; viewerCanDelete: boolean };
  /** Its class's name, where it was one of several that were taught together. */
  among?: string;
  onDiscarded: () => void;
}

/** When the hall had no signal. Recording the paper roll as a second session would leave everyone absent from this one. */
export function EmptySessionOffer({ classId, session, among, onDiscarded }: Props) {
  const [asking, setAsking] = useState(false);
  const remove = useCommand(DELETE_SESSION);
  const choices = session.viewerCanChange && (
    <Row>
      <ButtonLink to={`/professor/classes/${classId}/record?session=${session.id}`}>
        Fill from Paper
      </ButtonLink>
      {session.viewerCanDelete && <Button onClick={() => setAsking(true)}>Discard</Button>}
    </Row>
  );
  return (
    <>
      <Banner type="warning" action={choices}>
        The session of {formatDateTime(session.startTime)} ended with no marks, so everyone
        {among && ` in ${among}`} counts as absent.
      </Banner>
      {asking && (
        <ConfirmDialog
          title="Discard Session"
          question={
            among
              ? `Discard the session of ${among}? The other classes keep theirs.`
              : 'Discard this session? It will count for nobody.'
          }
          confirmLabel="Discard"
          fallback="Failed to delete session. Please try again."
          onConfirm={() => remove({ id: session.id }).then(onDiscarded)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
