import { ROLE_LABELS } from '@haazir/schema';
import { Card, Columns, Facts, Page, Stack } from '../../../ui';
import { useLogin } from '../../auth/use-login';
import { ApiTokens } from './api-tokens';
import { NameForm } from './name-form';
import { OtherDevices, PasswordForm } from './security';

export function AccountPage() {
  const login = useLogin();
  if (!login) return null;
  const { user } = login;
  const waiting = user.role === 'college_admin' && !user.confirmed;
  return (
    <Page title="Your Account" back={{ to: '/dashboard', label: 'Back to Dashboard' }}>
      <Columns>
        <Stack gap="wide">
          <Card title="Profile">
            <Stack>
              <Facts
                items={[
                  ['Email', user.email],
                  ['Role', ROLE_LABELS[user.role]],
                  ['College', user.collegeName ?? 'None'],
                ]}
              />
              <NameForm login={login} />
            </Stack>
          </Card>
          <OtherDevices />
        </Stack>
        <PasswordForm />
      </Columns>
      {!waiting && <ApiTokens />}
    </Page>
  );
}
