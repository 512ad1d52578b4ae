import { useCommand } from '@haazir/shell/sdk';
import { Banner, Button, formatTime, useAction } from '@haazir/shell/ui';
import { useNavigate } from 'react-router';
import type { ProjectedSessionFragment } from '../../../../generated/graphql';
import { REOPEN_SESSION } from '../session-calls';

/** A professor who taps Take attendance again for a latecomer does not mean to count a second lecture. */
export function SecondSessionNotice({ session }: { session: ProjectedSessionFragment }) {
  const navigate = useNavigate();
  const reopen = useCommand(REOPEN_SESSION);
  const swap = useAction(async (earlierId: string) => {
    await reopen({ id: earlierId, insteadOf: session.id });
    await navigate(`/professor/sessions/${earlierId}/projector`, { replace: true });
  }, 'Failed to reopen session. Please try again.');

  const earlier = session.justEndedSession;
  if (!earlier || session.markCount > 0 || !session.viewerCanDelete) return null;
  return (
    <Banner
      type={swap.error ? 'error' : 'warning'}
      action={
        <Button busy={swap.busy} onClick={() => swap.run(earlier.id)}>
          Reopen That Instead
        </Button>
      }
    >
      {swap.error ??
        `The ${formatTime(earlier.startTime)} session has only just ended. This one counts as another lecture.`}
    </Banner>
  );
}
