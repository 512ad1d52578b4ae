import { formatDate, formatDateTime } from '@haazir/schema';
import { Fingerprint, Smartphone } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import { useCommand } from '../../../sdk';
import {
  Banner,
  Button,
  Card,
  Code,
  ConfirmDialog,
  CopyButton,
  Dialog,
  DialogActions,
  Loaded,
  Muted,
  plural,
  Row,
  RowList,
  Titled,
  useAction,
} from '../../../ui';
import { canUsePasskeys, makePasskey } from '../../auth/passkeys';
import { AuthenticatorDialog, type NewAuthenticator } from './authenticator-dialog';
import { useOwnSecurity, useVerified } from './use-verified';

const BEGIN_PASSKEY = graphql(`
  mutation BeginPasskey {
    result: passkeyBegin {
      options
    }
  }
`);

const ADD_PASSKEY = graphql(`
  mutation AddPasskey($passkey: String!) {
    result: passkeyAdd(passkey: $passkey) {
      recoveryCodes
    }
  }
`);

const BEGIN_APP = graphql(`
  mutation BeginAuthenticator {
    result: authenticatorBegin {
      key
      uri
      qrImage
    }
  }
`);

const ADD_APP = graphql(`
  mutation AddAuthenticator($key: String!, $code: String!) {
    result: authenticatorAdd(key: $key, code: $code) {
      recoveryCodes
    }
  }
`);

const REMOVE = graphql(`
  mutation RemoveSecondFactor($id: ID!) {
    result: secondFactorRemove(id: $id) {
      __typename
    }
  }
`);

const RENEW = graphql(`
  mutation RenewRecoveryCodes {
    result: recoveryCodesRenew {
      recoveryCodes
    }
  }
`);

function RecoveryCodes({ codes, onClose }: { codes: string[]; onClose: () => void }) {
  return (
    <Dialog title="Your Recovery Codes" onClose={onClose}>
      <Banner type="warning">
        Keep these away from your phone. Each gets you in once, if you lose it. They are not shown again.
      </Banner>
      <Code>
        {codes.map((code) => (
          <div key={code}>{code}</div>
        ))}
      </Code>
      <DialogActions>
        <CopyButton text={codes.join('\n')} label="Copy" />
        <Button variant="primary" onClick={onClose}>
          I Have Saved Them
        </Button>
      </DialogActions>
    </Dialog>
  );
}

/** `onAdded` is called once the recovery codes have been put away. */
export function SecondFactors({ zone, onAdded }: { zone?: string; onAdded: () => void }) {
  const query = useOwnSecurity();
  const [verified, verifying] = useVerified();
  const [beginPasskey, addPasskey] = [useCommand(BEGIN_PASSKEY), useCommand(ADD_PASSKEY)];
  const [beginApp, addApp] = [useCommand(BEGIN_APP), useCommand(ADD_APP)];
  const [remove, renew] = [useCommand(REMOVE), useCommand(RENEW)];
  const [offer, setOffer] = useState<NewAuthenticator>();
  const [codes, setCodes] = useState<string[]>([]);
  const [asking, setAsking] = useState<{ id: string; name: string } | 'renew'>();

  function show({ recoveryCodes }: { recoveryCodes: string[] }) {
    setOffer(undefined);
    setCodes(recoveryCodes);
    query.reload();
  }
  const adding = useAction(async (kind: 'passkey' | 'app') => {
    if (kind === 'app') return setOffer(await verified(() => beginApp({})));
    const passkey = await makePasskey((await verified(() => beginPasskey({}))).options);
    show(await verified(() => addPasskey({ passkey })));
  }, 'Failed to add it. Please try again.');

  const footer = (
    <Row>
      {canUsePasskeys() && (
        <Button icon={Fingerprint} disabled={adding.busy} onClick={() => adding.run('passkey')}>
          Add a Passkey
        </Button>
      )}
      <Button icon={Smartphone} disabled={adding.busy} onClick={() => adding.run('app')}>
        Add an Authenticator App
      </Button>
    </Row>
  );
  return (
    <Card title="Second Factor" footer={footer} flush>
      {adding.error && <Banner type="error">{adding.error}</Banner>}
      <Loaded query={query} failure="Failed to load your account. Please try again.">
        {({ accountSecurity: { secondFactors, recoveryCodesLeft } }) => (
          <RowList>
            {secondFactors.map((factor) => (
              <li key={factor.id}>
                <Titled title={factor.name}>
                  Added {formatDateTime(factor.createdAt, zone)}
                  {factor.lastUsedAt && ` · last used ${formatDate(factor.lastUsedAt, zone)}`}
                </Titled>
                <Button
                  variant="quietDanger"
                  aria-label={`Remove ${factor.name}`}
                  onClick={() => setAsking(factor)}
                >
                  Remove
                </Button>
              </li>
            ))}
            <li>
              {secondFactors.length === 0 ? (
                <Muted>
                  With one, a stolen password is not enough. A passkey uses your fingerprint, face or screen
                  lock. An app shows six digits.
                </Muted>
              ) : (
                <>
                  <Titled title="Recovery codes">{plural(recoveryCodesLeft, 'code')} left</Titled>
                  <Button variant="quiet" onClick={() => setAsking('renew')}>
                    New Codes
                  </Button>
                </>
              )}
            </li>
          </RowList>
        )}
      </Loaded>
      {offer && (
        <AuthenticatorDialog
          offer={offer}
          add={(given) => verified(() => addApp(given)).then(show)}
          onClose={() => setOffer(undefined)}
        />
      )}
      {asking && (
        <ConfirmDialog
          harmless={asking === 'renew'}
          title={asking === 'renew' ? 'New Recovery Codes' : 'Remove Second Factor'}
          question={asking === 'renew' ? 'Your old codes will stop working.' : `Remove "${asking.name}"?`}
          confirmLabel={asking === 'renew' ? 'Make New Codes' : 'Remove'}
          fallback="Failed to make the change. Please try again."
          onConfirm={() =>
            asking === 'renew'
              ? verified(() => renew({})).then(show)
              : verified(() => remove({ id: asking.id })).then(query.reload)
          }
          onClose={() => setAsking(undefined)}
        />
      )}
      {codes.length > 0 && (
        <RecoveryCodes
          codes={codes}
          onClose={() => {
            setCodes([]);
            onAdded();
          }}
        />
      )}
      {verifying}
    </Card>
  );
}
