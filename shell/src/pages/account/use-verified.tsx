import { passwordChangeInput } from '@haazir/schema';
import { type ReactNode, useState } from 'react';
import { graphql } from '../../../generated';
import { Refusal, useCommand, usePageQuery } from '../../../sdk';
import {
  Button,
  checkWith,
  Dialog,
  DialogActions,
  Form,
  Loaded,
  Muted,
  SubmitButton,
  TextField,
  useForm,
} from '../../../ui';
import { logOut } from '../../auth/log-out';
import { leaveForProvider } from '../../auth/other-ways-in';
import { isRefusal, type Proof, SecondStepForm } from '../../auth/second-step';
import { useConfig } from '../../config/config-context';

const SECURITY = graphql(`
  query OwnSecurity {
    accountSecurity {
      hasPassword
      usesSso
      recoveryCodesLeft
      secondFactors {
        id
        name
        createdAt
        lastUsedAt
      }
    }
  }
`);

const VERIFY = graphql(`
  mutation Verify($currentPassword: String, $code: String, $passkey: String) {
    result: accountVerify(currentPassword: $currentPassword, code: $code, passkey: $passkey) {
      __typename
    }
  }
`);

export const useOwnSecurity = () => usePageQuery(SECURITY, {});

type Verify = (proof: Proof & { currentPassword?: string }) => Promise<void>;

function ByPassword({ verify }: { verify: Verify }) {
  const form = useForm({
    defaults: { currentPassword: '' },
    check: checkWith(passwordChangeInput.pick({ currentPassword: true })),
    submit: verify,
    fallback: 'Failed to check your password. Please try again.',
  });
  return (
    <Form form={form}>
      <TextField
        form={form}
        name="currentPassword"
        label="Your Password"
        type="password"
        autoComplete="current-password"
      />
      <SubmitButton form={form} wide>
        Continue
      </SubmitButton>
    </Form>
  );
}

function BySigningInAgain() {
  const { gateway, ssoName } = useConfig();
  function again() {
    logOut(gateway);
    leaveForProvider(gateway, { next: '/account' }, true);
  }
  return (
    <>
      <Muted>You will come back to your account, and then have ten minutes to make the change.</Muted>
      <Button variant="primary" wide onClick={again}>
        Sign in with {ssoName} Again
      </Button>
    </>
  );
}

function VerifyDialog({ onDone, onClose }: { onDone: () => void; onClose: () => void }) {
  const send = useCommand(VERIFY);
  const verify: Verify = (proof) => send(proof).then(onDone);
  return (
    <Dialog title="Confirm That It Is You" onClose={onClose}>
      <Loaded query={useOwnSecurity()} failure="Failed to load your account. Please try again.">
        {({ accountSecurity: { secondFactors, hasPassword } }) =>
          secondFactors.length > 0 ? (
            <SecondStepForm attempt={verify} />
          ) : hasPassword ? (
            <ByPassword verify={verify} />
          ) : (
            <BySigningInAgain />
          )
        }
      </Loaded>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
      </DialogActions>
    </Dialog>
  );
}

type Verified = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs a change of credentials. If the server wants to be sure who is asking, the dialog sees to that, and runs it again. */
export function useVerified(): [verified: Verified, dialog: ReactNode] {
  const [asking, setAsking] = useState<{ onDone: () => void; onClose: () => void }>();
  const verified: Verified = (work) =>
    work().catch(async (error: unknown) => {
      if (!isRefusal(error, 'VERIFICATION_NEEDED')) throw error;
      await new Promise<void>((onDone, refuse) =>
        setAsking({
          onDone,
          onClose: () =>
            refuse(new Refusal([{ code: 'VERIFICATION_NEEDED', message: 'Nothing was changed.' }])),
        }),
      ).finally(() => setAsking(undefined));
      return work();
    });
  return [verified, asking && <VerifyDialog {...asking} />];
}
