import { useCommand } from '@haazir/shell/sdk';
import { Banner, Button, plural, useQuickAction } from '@haazir/shell/ui';
import { graphql } from '../../../generated';

const APPROVE_ALL = graphql(`
  mutation ApproveAll($classId: ID!) {
    result: enrollmentApproveAll(classId: $classId) {
      __typename
    }
  }
`);

export const APPROVAL_FAILED = 'Failed to approve enrollment. Please try again.';

export function ApproveAllButton({ classId, onDecided }: { classId: string; onDecided: () => void }) {
  const send = useCommand(APPROVE_ALL);
  const approve = useQuickAction(() => send({ classId }).then(onDecided), APPROVAL_FAILED);
  return (
    <Button busy={approve.busy} onClick={() => approve.run()}>
      Approve All
    </Button>
  );
}

/** On a first day, most of the hall is here, and not yet among the present. */
export function WaitingToJoin({
  taught: { id, pendingCount },
  onDecided,
}: {
  taught: { id: string; pendingCount: number };
  onDecided: () => void;
}) {
  if (pendingCount === 0) return null;
  return (
    <Banner type="info" action={<ApproveAllButton classId={id} onDecided={onDecided} />}>
      {plural(pendingCount, 'student is', 'students are')} waiting to join. Approving marks those who scanned.
    </Banner>
  );
}
