import { useCommand, useHost } from '@haazir/shell/sdk';
import { Button, useQuickAction } from '@haazir/shell/ui';
import { Check } from 'lucide-react';
import { graphql } from '../../../generated';

const CONFIRM_USER = graphql(`
  mutation ConfirmUser($id: ID!) {
    result: userConfirm(id: $id) {
      user {
        id
        confirmed
      }
    }
  }
`);

export function ConfirmButton({
  user: { id, name },
  onConfirmed,
}: {
  user: { id: string; name: string };
  onConfirmed: () => void;
}) {
  const { notify } = useHost();
  const send = useCommand(CONFIRM_USER);
  const confirm = useQuickAction(async () => {
    await send({ id });
    notify({ type: 'success', message: `${name} is confirmed.` });
    onConfirmed();
  }, 'Failed to confirm user. Please try again.');
  return (
    <Button icon={Check} busy={confirm.busy} aria-label={`Confirm ${name}`} onClick={() => confirm.run()}>
      Confirm
    </Button>
  );
}
