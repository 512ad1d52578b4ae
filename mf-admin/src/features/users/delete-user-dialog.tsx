import { useCommand } from '@haazir/shell/sdk';
import { ConfirmDialog, plural } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { UserRowFragment } from '../../../generated/graphql';
import { DEACTIVATE } from './bulk-actions';

const DELETE_USER = graphql(`
  mutation DeleteUser($id: ID!, $reason: String) {
    result: userDelete(id: $id, reason: $reason) {
      __typename
    }
  }
`);

export interface UserDialogProps {
  user: UserRowFragment;
  onChange: () => void;
  onClose: () => void;
}

export function recordsOf({ markCount, broughtForwardCount }: UserRowFragment): string {
  const marks = plural(markCount ?? 0, 'attendance record');
  if (!broughtForwardCount) return marks;
  return `${markCount ? `${marks} and figures` : 'Figures'} brought forward in ${plural(broughtForwardCount, 'class', 'classes')}`;
}

export function DeleteUserDialog({ user, onChange, onClose }: UserDialogProps) {
  const remove = useCommand(DELETE_USER);
  const deactivate = useCommand(DEACTIVATE);
  const safer = {
    label: 'Deactivate Instead',
    about: 'Deactivating is safer: they cannot log in, their history stays, and it can be undone.',
    run: () => deactivate({ filter: { ids: [user.id] } }).then(onChange),
  };
  return (
    <ConfirmDialog
      title="Delete User"
      question={`Are you sure you want to delete ${user.name}? This action cannot be undone.`}
      consequence={user.role === 'student' && `${recordsOf(user)} will be deleted with the account.`}
      safer={user.status === 'deactivated' ? undefined : safer}
      confirmLabel="Delete"
      fallback="Failed to delete user"
      onConfirm={(reason) => remove({ id: user.id, reason }).then(onChange)}
      onClose={onClose}
    />
  );
}
