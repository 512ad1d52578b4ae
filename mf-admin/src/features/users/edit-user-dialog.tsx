import { personInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { checkWith, FieldPairs, FormDialog, Muted, TextField, useForm } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { UserDialogProps } from './delete-user-dialog';

const UPDATE_USER = graphql(`
  mutation UpdateUser($id: ID!, $input: UserDetailsInput!, $only: [String!]) {
    result: userUpdate(id: $id, input: $input, only: $only) {
      user {
        ...UserRow
      }
    }
  }
`);

export function EditUserDialog({ user, onChange, onClose }: UserDialogProps) {
  const update = useCommand(UPDATE_USER);
  const form = useForm({
    defaults: {
      name: user.name,
      email: user.email,
      rollNumber: user.rollNumber ?? '',
      department: user.department ?? '',
      batch: String(user.batch ?? ''),
      section: user.section ?? '',
      group: user.group ?? '',
    },
    check: checkWith(personInput),
    submit: (values, only) =>
      update({ id: user.id, only, input: { ...values, batch: Number(values.batch) || null } })
        .then(onChange)
        .then(onClose),
    fallback: 'Failed to save user',
  });
  return (
    <FormDialog form={form} title="Edit User" submitLabel="Update User" onClose={onClose}>
      <TextField form={form} name="name" label="Full Name" />
      <TextField form={form} name="email" label="Email Address" type="email" />
      <TextField form={form} name="department" label="Department" />
      {user.role === 'student' && (
        <FieldPairs>
          <TextField form={form} name="rollNumber" label="Roll Number" />
          <TextField form={form} name="batch" label="Batch (Intake Year)" inputMode="numeric" />
          <TextField form={form} name="section" label="Section" />
          <TextField form={form} name="group" label="Lab Group" />
        </FieldPairs>
      )}
      {user.role === 'student' && (
        <Muted>This changes none of their classes. To move them too, use Change Section.</Muted>
      )}
    </FormDialog>
  );
}
