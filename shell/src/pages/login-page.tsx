import { logInInput } from '@haazir/schema';
import { Link } from 'react-router';
import { readWaitingScan } from '../../sdk';
import { Card, checkWith, Form, Muted, Page, SubmitButton, TextField, useForm } from '../../ui';
import { PasskeyLogin, SingleSignOn } from '../auth/other-ways-in';
import { useSecondStep } from '../auth/second-step';
import { lastUser } from '../auth/stored-login';
import { LOGIN_FAILED, useSubmitCredentials } from '../auth/use-submit-credentials';
import { useConfig } from '../config/config-context';
import { DemoEntrances } from '../demo/demo-entrances';
import { SoleCollege } from './sole-college';
import { UnfinishedScan } from './unfinished-scan';

export function LoginPage() {
  const { demoAccounts, ssoName } = useConfig();
  const logIn = useSubmitCredentials();
  const [withSecondStep, secondStep] = useSecondStep();
  const form = useForm({
    defaults: { email: '', password: '' },
    check: checkWith(logInInput),
    submit: (credentials) => withSecondStep((proof) => logIn(credentials, proof)),
    fallback: LOGIN_FAILED,
  });

  return (
    <Page title="Login" subtitle={<SoleCollege otherwise="Welcome back to Haazir." />} narrow>
      <UnfinishedScan />
      {demoAccounts && <DemoEntrances accounts={demoAccounts} />}
      {/* After a logout, the provider may still know the last person on this phone. */}
      {ssoName && <SingleSignOn name={ssoName} afresh={lastUser() !== undefined} />}
      <Card>
        <Form form={form}>
          <TextField
            form={form}
            name="email"
            label="Email"
            type="email"
            autoComplete="username"
            autoCapitalize="none"
          />
          <TextField
            form={form}
            name="password"
            label="Password"
            type="password"
            autoComplete="current-password"
          />
          <SubmitButton form={form} variant={ssoName ? 'secondary' : 'primary'} wide>
            Login
          </SubmitButton>
          <PasskeyLogin />
        </Form>
      </Card>
      {secondStep}
      <Muted>
        {readWaitingScan()?.college?.selfRegistration !== false && (
          <>
            New to Haazir? <Link to="/register">Register</Link> ·{' '}
          </>
        )}
        <Link to="/forgot-password">Forgot password?</Link>
      </Muted>
    </Page>
  );
}
