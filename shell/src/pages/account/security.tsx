import { passwordChangeInput } from '@haazir/schema';
import { useNavigate } from 'react-router';
import { graphql } from '../../../generated';
import { type Notice, useCommand } from '../../../sdk';
import {
  Button,
  Card,
  checkWith,
  Form,
  Muted,
  plural,
  Row,
  SubmitButton,
  TextField,
  useAction,
  useForm,
} from '../../../ui';
import { confirmationProblems } from '../../auth/confirmed-password';
import { keepLogin } from '../../auth/use-login';
import { useNotify } from '../../notifications/notifications';
import { NewPasswordFields } from '../../auth/new-password-fields';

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

const LOG_OUT_OTHERS = graphql(`
  mutation LogOutOthers {
    result: accountLogOutOthers {
      count
    }
  }
`);

const CHANGED: Notice = { type: 'success', message: 'Password changed. Your other devices are logged out.' };

export function PasswordForm() {
  const navigate = useNavigate();
  const change = useCommand(CHANGE_PASSWORD);
  const form = useForm({
    defaults: { currentPassword: '', password: '', confirmPassword: '' },
    check: (values) => [...checkWith(passwordChangeInput)(values), ...confirmationProblems(values)],
    async submit({ currentPassword, password }) {
      keepLogin(await change({ currentPassword, password }));
      // The old token's socket may have closed first, and sent this page to the login for a moment.
      await navigate('/account', { replace: true, state: CHANGED });
    },
    fallback: 'Failed to change your password. Please try again.',
  });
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
    </Card>
  );
}

export function OtherDevices() {
  const notify = useNotify();
  const send = useCommand(LOG_OUT_OTHERS);
  const logOut = useAction(
    async () =>
      notify({
        type: 'success',
        message: `Logged out of ${plural((await send({})).count, 'other device')}.`,
      }),
    'Failed to log out your other devices. Please try again.',
    (message) => notify({ type: 'error', message }),
  );
  return (
    <Card>
      <Row justify="between">
        <Muted>Lost a phone, or used a shared computer?</Muted>
        <Button busy={logOut.busy} onClick={() => logOut.run()}>
          Log Out Other Devices
        </Button>
      </Row>
    </Card>
  );
}
