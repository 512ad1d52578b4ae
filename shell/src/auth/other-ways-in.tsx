import { SSO_FAILURES, SSO_PATH, type SsoFailure } from '@haazir/schema';
import { Fingerprint, School } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router';
import { graphql } from '../../generated';
import { Refusal, useCommand } from '../../sdk';
import { Banner, Button, useAction } from '../../ui';
import { useConfig } from '../config/config-context';
import { callWithCookies } from './browser-call';
import { type GivenLogin, keepLogin } from './keep-login';
import { revoke } from './revocations';
import { canUsePasskeys, usePasskeyAnswer } from './passkeys';
import { type Proof, useSecondStep } from './second-step';
import { hasSignedOn, keepSignOn } from './sign-on-return';
import { readLogin } from './stored-login';
import { LOGIN_FAILED } from './use-submit-credentials';

const BY_PASSKEY = graphql(`
  mutation LogInByPasskey($passkey: String!) {
    result: accountLogInByPasskey(passkey: $passkey) {
      token
      user {
        ...LoginUser
      }
    }
  }
`);

const WANTED_KEY = 'haazir.wanted';
/** The sign-in was begun from within an account, to connect it. */
const CONNECTING_KEY = 'haazir.connecting';

const PASSWORD_ENDED =
  'This account had been registered with a password. That has ended, with its other logins, so that it is yours alone.';

type Finished = (GivenLogin & { endedPassword: boolean }) | { error: string; code: string; field?: string };

/** Leaves for the provider. Where the person was going waits in this tab, and a scan in local storage. */
export function leaveForProvider(
  gateway: string,
  wanted: unknown,
  afresh: boolean,
  isConnecting = false,
): void {
  sessionStorage.setItem(WANTED_KEY, JSON.stringify(wanted));
  sessionStorage.setItem(CONNECTING_KEY, readLogin() && isConnecting ? 'yes' : '');
  location.assign(`${gateway}${SSO_PATH}${afresh ? '?afresh' : ''}`);
}

/** Begins single sign-on, and finishes one that has come back. */
export function SingleSignOn({ name, afresh }: { name: string; afresh: boolean }) {
  const { gateway } = useConfig();
  const navigate = useNavigate();
  const outcome = useSearchParams()[0].get('sso');
  const { state } = useLocation() as { state: object | null };
  const wanted = outcome
    ? (JSON.parse(sessionStorage.getItem(WANTED_KEY) ?? 'null') as object | null)
    : state;
  const [withSecondStep, secondStep] = useSecondStep();

  async function fetchLogin(proof: Proof) {
    const earlier = readLogin()?.token;
    const answer = (await (
      await callWithCookies(
        gateway,
        'finish',
        proof,
        sessionStorage.getItem(CONNECTING_KEY) ? earlier : undefined,
      )
    ).json()) as Finished;
    if ('error' in answer) throw new Refusal([{ ...answer, message: answer.error }]);
    keepSignOn(answer);
    if (earlier) revoke(gateway, earlier);
    await navigate('/login', {
      replace: true,
      state: { ...wanted, ...(answer.endedPassword && { message: PASSWORD_ENDED }) },
    });
  }
  const finish = useAction(() => withSecondStep(fetchLogin), LOGIN_FAILED);
  const arrive = useEffectEvent(() => {
    if (outcome === 'done' && !hasSignedOn()) finish.run();
  });
  useEffect(() => arrive(), []);

  const error =
    finish.error ??
    (outcome && Object.hasOwn(SSO_FAILURES, outcome) ? SSO_FAILURES[outcome as SsoFailure] : undefined);
  return (
    <>
      {error && <Banner type="error">{error}</Banner>}
      <Button
        variant="primary"
        wide
        icon={School}
        busy={finish.busy}
        onClick={() => leaveForProvider(gateway, wanted, afresh || error !== undefined)}
      >
        Sign in with {name}
      </Button>
      {secondStep}
    </>
  );
}

export function PasskeyLogin() {
  const [answer, logIn] = [usePasskeyAnswer(), useCommand(BY_PASSKEY)];
  const { run, busy, error } = useAction(
    async () => keepLogin(await logIn({ passkey: await answer() })),
    LOGIN_FAILED,
  );
  return (
    canUsePasskeys() && (
      <>
        {error && <Banner type="error">{error}</Banner>}
        <Button variant="quiet" wide icon={Fingerprint} busy={busy} onClick={() => run()}>
          Use a Passkey
        </Button>
      </>
    )
  );
}
