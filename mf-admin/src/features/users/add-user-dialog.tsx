import { memberInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { checkWith, FormDialog, SelectField, TextField, useForm } from '@haazir/shell/ui';
import { graphql } from '../../../generated';

import type { UserInput } from '../../../generated/graphql';

const CREATE_USER = graphql(`
  mutation CreateUser($input: UserInput!) {
    result: userCreate(input: $input) {
      __typename
    }
  }
`);

export function AddUserDialog({ onSaved, onClose }: { onSaved: () => void; onClose: () => void }) {
  const create = useCommand(CREATE_USER);
  const form = useForm<UserInput>({
    defaults: { name: '', email: '', password: '', role: 'student' },
    check: checkWith(memberInput),
    submit: (input) => create({ input }).then(onSaved).then(onClose),
    fallback: 'Failed to add user. Please try again.',
  });
  return (
    <FormDialog form={form} title="Add New User" submitLabel="Add User" onClose={onClose}>
      <TextField form={form} name="name" label="Full Name" />
      <TextField form={form} name="email" label="Email Address" type="email" />
      <TextField form={form} name="password" label="Password" type="password" autoComplete="new-password" />
      <SelectField form={form} name="role" label="Role">
        <option value="student">Student</option>
        <option value="professor">Professor</option>
      </SelectField>
    </FormDialog>
  );
}
