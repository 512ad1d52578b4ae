import { memberInput } from '@haazir/schema';
import { useCan, useCommand } from '@haazir/shell/sdk';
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

function inputOf({
  role,
  ...fields
}: Omit<UserInput, 'role'> & { role: UserInput['role'] | 'staff' }): UserInput {
  return role === 'staff' ? { ...fields, role: 'professor', teaching: false } : { ...fields, role };
}

const BLANK: { name: string; email: string; password: string; role: UserInput['role'] | 'staff' } = {
  name: '',
  email: '',
  password: '',
  role: 'student',
};

export function AddUserDialog({ onSaved, onClose }: { onSaved: () => void; onClose: () => void }) {
  const can = useCan();
  const create = useCommand(CREATE_USER);
  const form = useForm({
    defaults: BLANK,
    check: (values) => checkWith(memberInput)(inputOf(values)),
    submit: (values) =>
      create({ input: inputOf(values) })
        .then(onSaved)
        .then(onClose),
    fallback: 'Failed to add user. Please try again.',
  });
  return (
    <FormDialog form={form} title="Add New User" submitLabel="Add User" onClose={onClose}>
      <TextField form={form} name="name" label="Full Name" />
      <TextField form={form} name="email" label="Email Address" type="email" />
      <TextField form={form} name="password" label="Password" type="password" autoComplete="new-password" />
      <SelectField form={form} name="role" label="Role">
        <option value="student">Student</option>
        {can('manageStaff') && <option value="professor">Professor</option>}
        {can('manageStaff') && <option value="staff">Staff (does not teach)</option>}
      </SelectField>
    </FormDialog>
  );
}
