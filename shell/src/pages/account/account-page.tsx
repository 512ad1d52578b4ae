import { placementLabel, ROLE_LABELS } from '@haazir/schema';
import { graphql } from '../../../generated';
import { usePageQuery } from '../../../sdk';
import { Card, Columns, Facts, Page, Stack, useUrlParam } from '../../../ui';
import { useLogin } from '../../auth/use-login';
import { ApiTokens } from './api-tokens';
import { CalendarAddress } from './calendar-address';
import { ConnectCard } from './connect-card';
import { Logins, useLogins } from './logins';
import { NameForm } from './name-form';
import { PasswordForm } from './password-form';
import { SecondFactors } from './second-factors';
import { ServiceTokens } from './service-tokens';
import { OwnData } from './own-data';

const PLACEMENT = graphql(`
  query OwnPlacement {
    inbox {
      ...Inbox
    }
    viewer {
      id
      rollNumber
      department
      batch
      section
      group
    }
  }
`);

export function AccountPage() {
  const login = useLogin();
  const viewer = usePageQuery(PLACEMENT, {}).data?.viewer;
  const logins = useLogins();
  const [shown] = useUrlParam('show');
  if (!login) return null;
  const { user } = login;
  const waiting = user.role === 'college_admin' && !user.confirmed;
  const serviceTokens = !waiting && user.role === 'college_admin' && <ServiceTokens zone={user.timeZone} />;
  if (serviceTokens && shown === 'service-tokens')
    return (
      <Page title="Service Tokens" back={{ to: '/admin/colleges/systems', label: 'Other Systems' }}>
        {serviceTokens}
      </Page>
    );
  return (
    <Page title="Your Account" back={{ to: '/dashboard', label: 'Back to Dashboard' }}>
      {user.role !== 'college_admin' && <CalendarAddress />}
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
              {viewer && user.role === 'student' && (
                <Facts
                  items={[
                    ['Roll Number', viewer.rollNumber ?? 'None yet. Your college gives it.'],
                    ['Section', placementLabel(viewer) || 'None'],
                  ]}
                />
              )}
              <NameForm login={login} />
            </Stack>
          </Card>
          {user.role === 'student' && <OwnData />}
          <Logins query={logins} zone={user.timeZone} />
        </Stack>
        <Stack gap="wide">
          <PasswordForm />
          <ConnectCard />
          <SecondFactors zone={user.timeZone} onAdded={logins.reload} />
        </Stack>
      </Columns>
      {!waiting && <ApiTokens zone={user.timeZone} />}
      {serviceTokens}
    </Page>
  );
}
