import { newPasswordInput } from '@haazir/schema';
import { Link2Off } from 'lucide-react';
import { useLocation, useNavigate } from 'react-router';
import { graphql } from '../../generated';
import { useCommand, usePageQuery } from '../../sdk';
import {
  ButtonLink,
  Card,
  checkWith,
  EmptyState,
  Form,
  Loaded,
  Page,
  Row,
  SubmitButton,
  TextField,
  useForm,
} from '../../ui';
import { confirmationProblems } from '../auth/confirmed-password';
import { keepLogin } from '../auth/keep-login';
import { NewPasswordFields } from '../auth/new-password-fields';
import { useSecondStep } from '../auth/second-step';

const LINK_OWNER = graphql(`
  query LinkOwner($secret: String!) {
    accountLinkOwner(secret: $secret) {
      id
      name
      email
    }
  }
`);

const REDEEM_LINK = graphql(`
  mutation RedeemLink($secret: String!, $password: String!, $code: String, $passkey: String) {
    result: accountLinkRedeem(secret: $secret, password: $password, code: $code, passkey: $passkey) {
      token
      user {
        ...LoginUser
      }
    }
  }
`);

function PasswordForm({ secret, email }: { secret: string; email: string }) {
  const navigate = useNavigate();
  const redeem = useCommand(REDEEM_LINK);
  const [withSecondStep, secondStep] = useSecondStep();
  const form = useForm({
    defaults: { email, password: '', confirmPassword: '' },
    check: (values) => [
      ...checkWith(newPasswordInput)({ ...values, secret }),
      ...confirmationProblems(values),
    ],
    submit: ({ password }) =>
      withSecondStep(async (proof) => {
        keepLogin(await redeem({ secret, password, ...proof }));
        // The login page's guard knows where to go next, even when a scan is waiting.
        await navigate('/login', { replace: true });
      }),
    fallback: 'Failed to set the password. Please try again.',
  });
  return (
    <>
      <Form form={form}>
        <TextField
          form={form}
          name="email"
          label="Email"
          autoComplete="username"
          readOnly
          hint="You will log in with this address."
        />
        <NewPasswordFields form={form} />
        <SubmitButton form={form} wide>
          Set Password
        </SubmitButton>
      </Form>
      {secondStep}
    </>
  );
}

/** Behind an activation or reset link. */
export function SetPasswordPage() {
  const secret = useLocation().hash.slice(1);
  const query = usePageQuery(LINK_OWNER, { secret }, { fresh: true });
  const owner = query.data?.accountLinkOwner;
  const ways = (
    <Row justify="center">
      <ButtonLink variant="primary" to="/login">
        Login
      </ButtonLink>
      <ButtonLink to="/forgot-password">Get a New Link</ButtonLink>
    </Row>
  );
  return (
    <Page title="Choose Your Password" subtitle={owner && `Welcome, ${owner.name}.`} narrow>
      <Loaded query={query} failure="Failed to check the link. Please try again.">
        {() => (
          <Card>
            {owner ? (
              <PasswordForm key={owner.id} secret={secret} email={owner.email} />
            ) : (
              <EmptyState icon={Link2Off} title="This link no longer works" action={ways}>
                It has been used, has expired, or was replaced by a newer one.
              </EmptyState>
            )}
          </Card>
        )}
      </Loaded>
    </Page>
  );
}
