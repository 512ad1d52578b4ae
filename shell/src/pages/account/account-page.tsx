import { ROLE_LABELS } from '@haazir/schema';
import { Card, Facts, Page } from '../../../ui';
import { useLogin } from '../../auth/use-login';
import { ApiTokens } from './api-tokens';

export function AccountPage() {
  const user = useLogin()?.user;
  if (!user) return null;
  const waiting = user.role === 'college_admin' && !user.confirmed;
  return (
    <Page title="Your Account" back={{ to: '/dashboard', label: 'Back to Dashboard' }}>
      <Card title={user.name}>
        <Facts
          items={[
            ['Email', user.email],
            ['Role', ROLE_LABELS[user.role]],
            ['College', user.collegeName ?? 'None'],
          ]}
        />
      </Card>
      {!waiting && <ApiTokens />}
    </Page>
  );
}
