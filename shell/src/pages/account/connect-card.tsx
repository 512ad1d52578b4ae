import { Button, Card, Muted, Row } from '../../../ui';
import { leaveForProvider } from '../../auth/other-ways-in';
import { useConfig } from '../../config/config-context';
import { useOwnSecurity } from './use-verified';

/** Begun from here, a first single sign-on leaves a self-registered account its password. */
export function ConnectCard() {
  const { gateway, ssoName } = useConfig();
  const usesSso = useOwnSecurity().data?.accountSecurity.usesSso;
  if (!ssoName || usesSso === undefined) return null;
  return (
    <Card>
      <Row justify="between">
        <Muted>
          {usesSso
            ? `You can sign in with ${ssoName}.`
            : `Sign in with ${ssoName} too, and keep your password.`}
        </Muted>
        {!usesSso && (
          <Button onClick={() => leaveForProvider(gateway, { next: '/account' }, true, true)}>Connect</Button>
        )}
      </Row>
    </Card>
  );
}
