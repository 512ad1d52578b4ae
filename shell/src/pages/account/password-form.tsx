import { passwordChangeInput } from '@haazir/schema';
import { useNavigate } from 'react-router';
import { graphql } from '../../../generated';
import { type Notice, useCommand } from '../../../sdk';
import { Card, checkWith, Form, Muted, Row, SubmitButton, TextField, useForm } from '../../../ui';
import { confirmationProblems } from '../../auth/confirmed-password';
import { keepLogin } from '../../auth/keep-login';
import { NewPasswordFields } from '../../auth/new-password-fields';
import { useOwnSecurity, useVerified } from './use-verified';

const CHANGE_PASSWORD = graphql(`
  mutation ChangePassword($currentPassword: String!, $password: String!) {
    result: accountChangePassword(currentPassword: $currentPassword, password: $password) {
      token
      user {
        ...LoginUser
      }
    }
  }
`);

const CHANGED: Notice = { type: 'success', message: 'Password changed. Your other devices are logged out.' };

export function PasswordForm() {
  const navigate = useNavigate();
  const change = useCommand(CHANGE_PASSWORD);
  const [verified, verifying] = useVerified();
  const hasPassword = useOwnSecurity().data?.accountSecurity.hasPassword;
  const form = useForm({
    defaults: { currentPassword: '', password: '', confirmPassword: '' },
    check: (values) => [...checkWith(passwordChangeInput)(values), ...confirmationProblems(values)],
    async submit({ currentPassword, password }) {
      keepLogin(await verified(() => change({ currentPassword, password })));
      // The old token's socket may have closed first, and sent this page to the login for a moment.
      await navigate('/account', { replace: true, state: CHANGED });
    },
    fallback: 'Failed to change your password. Please try again.',
  });
  if (hasPassword === false)
    return (
      <Card title="Password">
        <Muted>
          You have none: you sign in with your college's account. A reset link, from Forgot Password or an
          admin, sets one.
        </Muted>
      </Card>
    );
  return (
    <Card title="Password">
      <Form form={form}>
        <TextField
          form={form}
          name="currentPassword"
          label="Current Password"
          type="password"
          autoComplete="current-password"
        />
        <NewPasswordFields
          form={form}
          label="New Password"
          hint="Changing it logs out your other devices, and revokes your API tokens."
        />
        <Row>
          <SubmitButton form={form} variant="secondary">
            Change Password
          </SubmitButton>
        </Row>
      </Form>
      {verifying}
    </Card>
  );
}
