import { type DemoAccount, demoLabel, OFFICE_PATH } from '@haazir/schema';
import { useEffect, useEffectEvent } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { Banner, Button, ButtonLink, Card, RowList, Titled, useAction } from '../../ui';
import { LOGIN_FAILED, useSubmitCredentials } from '../auth/use-submit-credentials';
import { entranceOf } from './demo-bar';

/** One click for each role. A role that lives on another origin opens there, in a tab of its own. */
export function DemoEntrances({ accounts }: { accounts: DemoAccount[] }) {
  const [submit, navigate] = [useSubmitCredentials(), useNavigate()];
  const enter = useAction(async (account: DemoAccount) => {
    if (account.duty) await navigate('/login', { state: { next: OFFICE_PATH }, replace: true });
    await submit(account);
  }, LOGIN_FAILED);
  const [params] = useSearchParams();
  const asked = accounts.find(({ role, duty }) => (duty ?? role) === params.get('demo'));
  const enterAsAsked = useEffectEvent(() => asked && enter.run(asked));
  useEffect(() => void enterAsAsked(), []);

  return (
    <Card title="Try the sample college" flush>
      {enter.error && <Banner type="error">{enter.error}</Banner>}
      <RowList>
        {accounts.map((account) => {
          const label = `Enter as ${demoLabel(account)}`;
          return (
            <li key={account.email}>
              <Titled title={account.name}>{account.email}</Titled>
              {String(account.port) === location.port ? (
                <Button busy={enter.busy} onClick={() => enter.run(account)}>
                  {label}
                </Button>
              ) : (
                <ButtonLink to={entranceOf(account)} target="_blank" rel="noreferrer">
                  {label}
                </ButtonLink>
              )}
            </li>
          );
        })}
      </RowList>
    </Card>
  );
}
