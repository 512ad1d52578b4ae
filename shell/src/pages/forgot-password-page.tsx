import { forgottenPasswordInput } from '@haazir/schema';
import { useState } from 'react';
import { graphql } from '../../generated';
import { useCommand, usePageQuery } from '../../sdk';
import { Banner, Card, checkWith, Form, Loaded, Page, SubmitButton, TextField, useForm } from '../../ui';
import { useConfig } from '../config/config-context';

const MAIL_AVAILABLE = graphql(`
  query MailAvailable {
    mailAvailable
  }
`);

const REQUEST_RESET = graphql(`
  mutation RequestReset($email: String!) {
    result: passwordResetRequest(email: $email) {
      __typename
    }
  }
`);

export function ForgotPasswordPage() {
  const query = usePageQuery(MAIL_AVAILABLE, {});
  const request = useCommand(REQUEST_RESET);
  const [sentTo, setSentTo] = useState<string>();
  const { ssoName } = useConfig();
  const form = useForm({
    defaults: { email: '' },
    check: checkWith(forgottenPasswordInput),
    submit: (values) => request(values).then(() => setSentTo(values.email)),
    fallback: 'Failed to ask for a link. Please try again.',
  });

  return (
    <Page title="Forgot Password" back={{ to: '/login', label: 'Back to login' }} narrow>
      {ssoName && (
        <Banner type="info">
          If your college has given you an account, you need no password. Go back, and sign in with {ssoName}.
        </Banner>
      )}
      {sentTo && (
        <Banner type="success">
          If {sentTo} has an account, a link is on its way. Look in your spam folder too.
        </Banner>
      )}
      <Loaded query={query} failure="Failed to reach Haazir. Please try again.">
        {({ mailAvailable }) =>
          mailAvailable ? (
            <Card>
              <Form form={form}>
                <TextField
                  form={form}
                  name="email"
                  label="Email"
                  type="email"
                  autoComplete="username"
                  hint="We mail you a link to choose a new password."
                />
                <SubmitButton form={form} wide>
                  Send Link
                </SubmitButton>
              </Form>
            </Card>
          ) : (
            <Banner type="info">
              This Haazir sends no mail. Ask your college's admin for a link to choose a new password.
            </Banner>
          )
        }
      </Loaded>
    </Page>
  );
}
