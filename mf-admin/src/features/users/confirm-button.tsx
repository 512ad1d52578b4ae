import { useCommand, useHost } from '@haazir/shell/sdk';
import { useOverride } from '@haazir/shell/staff';
import { Button, useQuickAction } from '@haazir/shell/ui';
import { Check } from 'lucide-react';
import { graphql } from '../../../generated';

const CONFIRM_USER = graphql(`
  mutation ConfirmUser($id: ID!, $reason: String) {
    result: userConfirm(id: $id, reason: $reason) {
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
  const override = useOverride({
    title: `Confirm ${name}`,
    because:
      "Their classes have sessions on locked days, which will now count in their students' overall figures.",
    async work(reason) {
      await send({ id, reason });
      notify({ type: 'success', message: `${name} is confirmed.` });
      onConfirmed();
    },
  });
  const confirm = useQuickAction(override.attempt, 'Failed to confirm user. Please try again.');
  return (
    <>
      <Button icon={Check} busy={confirm.busy} aria-label={`Confirm ${name}`} onClick={() => confirm.run()}>
        Confirm
      </Button>
      {override.dialog}
    </>
  );
}
