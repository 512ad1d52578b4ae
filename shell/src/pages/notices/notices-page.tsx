import { Page, Tabs, useUrlParam } from '../../../ui';
import { useLogin } from '../../auth/use-login';
import { NoticeChoices } from './notice-choices';
import { NoticeList } from './notice-list';
import { OwnGuardians } from './own-guardians';

export function NoticesPage() {
  const user = useLogin()?.user;
  const [view] = useUrlParam('view');
  if (!user) return null;
  const hasGuardians = user.role === 'student' && user.collegeName !== null;
  return (
    <Page title="Notices" back={{ to: '/dashboard', label: 'Back to Dashboard' }}>
      <Tabs
        label="Notices"
        param="view"
        tabs={[
          ['', 'Inbox'],
          ['choices', 'Mail and Phone'],
          ...(hasGuardians ? [['guardians', 'Guardians'] as const] : []),
        ]}
      />
      {view === 'choices' ? (
        <NoticeChoices />
      ) : view === 'guardians' && hasGuardians ? (
        <OwnGuardians zone={user.timeZone} />
      ) : (
        <NoticeList zone={user.timeZone} />
      )}
    </Page>
  );
}
