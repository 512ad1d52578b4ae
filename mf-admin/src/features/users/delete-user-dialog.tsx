import { useCommand } from '@haazir/shell/sdk';
import { ConfirmDialog, plural } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { UserRowFragment } from '../../../generated/graphql';

const DELETE_USER = graphql(`
  mutation DeleteUser($id: ID!) {
    result: userDelete(id: $id) {
      userErrors {
        code
        message
        field
      }
    }
  }
`);

export interface UserDialogProps {
  user: UserRowFragment;
  onChange: () => void;
  onClose: () => void;
}

export function DeleteUserDialog({ user, onChange, onClose }: UserDialogProps) {
  const remove = useCommand(DELETE_USER);
  return (
    <ConfirmDialog
      title="Delete User"
      question={`Are you sure you want to delete ${user.name}? This action cannot be undone.`}
      consequence={
        user.role === 'student' &&
        `${plural(user.markCount, 'attendance record')} will be deleted with the account.`
      }
      confirmLabel="Delete"
      fallback="Failed to delete user"
      onConfirm={() => remove({ id: user.id }).then(onChange)}
      onClose={onClose}
    />
  );
}
