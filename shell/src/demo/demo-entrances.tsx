import { type DemoAccount, demoLabel, OFFICE_PATH } from '@haazir/schema';
import { useEffect, useEffectEvent } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router';
import { Banner, Button, ButtonLink, Card, RowList, Titled, useAction } from '../../ui';
import { LOGIN_FAILED, useSubmitCredentials } from '../auth/use-submit-credentials';
import { entranceOf } from './demo-bar';

/** One click for each role. A role that lives on another origin opens there, in a tab of its own. */
export function DemoEntrances({ accounts }: { accounts: DemoAccount[] }) {
  const [submit, navigate] = [useSubmitCredentials(), useNavigate()];
  const enter = useAction((account: DemoAccount) => submit(account), LOGIN_FAILED);
  const [params] = useSearchParams();
  const asked = accounts.find(({ role, duty }) => (duty ?? role) === params.get('demo'));
  const hasWayOn = Boolean(useLocation().state);
  /** A duty holder's login waits until the router has shown where it leads, or it could overtake that and go to their classes. */
  function enterAs(account: DemoAccount) {
    if (!account.duty || hasWayOn) return void enter.run(account);
    void navigate(`/login?demo=${account.duty}`, { state: { next: OFFICE_PATH }, replace: true });
  }
  const enterAsAsked = useEffectEvent(() => asked && enterAs(asked));
  useEffect(() => void enterAsAsked(), [hasWayOn]);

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
                <Button busy={enter.busy} onClick={() => enterAs(account)}>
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
