import { nameInput } from '@haazir/schema';
import { graphql } from '../../../generated';
import { useCommand } from '../../../sdk';
import { checkWith, Form, Row, SubmitButton, TextField, useForm } from '../../../ui';
import type { Login } from '../../auth/stored-login';
import { keepLogin } from '../../auth/keep-login';
import { useNotify } from '../../notifications/notifications';

const RENAME = graphql(`
  mutation Rename($name: String!) {
    result: accountRename(name: $name) {
      user {
        ...LoginUser
      }
    }
  }
`);

export function NameForm({ login }: { login: Login }) {
  const notify = useNotify();
  const rename = useCommand(RENAME);
  const form = useForm({
    defaults: { name: login.user.name },
    check: checkWith(nameInput),
    follows: true,
    async submit(values, changed) {
      if (changed.length > 0) keepLogin({ token: login.token, user: (await rename(values)).user });
      notify({ type: 'success', message: 'Name saved.' });
    },
    fallback: 'Failed to save your name. Please try again.',
  });
  return (
    <Form form={form}>
      <TextField form={form} name="name" label="Full Name" autoComplete="name" />
      <Row>
        <SubmitButton form={form} variant="secondary">
          Save Name
        </SubmitButton>
      </Row>
    </Form>
  );
}
