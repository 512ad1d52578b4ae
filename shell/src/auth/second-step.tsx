import { secondFactorCode } from '@haazir/schema';
import { Fingerprint } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Refusal } from '../../sdk';
import {
  Banner,
  Button,
  checkWith,
  Dialog,
  DialogActions,
  Form,
  Muted,
  SubmitButton,
  TextField,
  useAction,
  useForm,
} from '../../ui';
import { canUsePasskeys, usePasskeyAnswer } from './passkeys';

export interface Proof {
  code?: string;
  passkey?: string;
}

type Attempt = (proof: Proof) => Promise<unknown>;

const FAILED = 'Failed to check it. Please try again.';

export const isRefusal = (error: unknown, wanted: string) =>
  error instanceof Refusal && error.userErrors.some(({ code }) => code === wanted);

export function SecondStepForm({ attempt }: { attempt: Attempt }) {
  const answer = usePasskeyAnswer();
  const byPasskey = useAction(async () => attempt({ passkey: await answer() }), FAILED);
  const form = useForm({
    defaults: { code: '' },
    check: ({ code }) => checkWith(secondFactorCode)(code).map((problem) => ({ ...problem, field: 'code' })),
    submit: ({ code }) => attempt({ code }),
    fallback: FAILED,
  });
  return (
    <Form form={form}>
      <TextField
        form={form}
        name="code"
        label="Code"
        autoComplete="one-time-code"
        autoCapitalize="none"
        hint="The six digits in your authenticator app, or one of your recovery codes."
      />
      <SubmitButton form={form} wide>
        Continue
      </SubmitButton>
      {byPasskey.error && <Banner type="error">{byPasskey.error}</Banner>}
      {canUsePasskeys() && (
        <Button wide icon={Fingerprint} busy={byPasskey.busy} onClick={() => byPasskey.run()}>
          Use a Passkey
        </Button>
      )}
      <Muted>
        Lost them all? Your college's admin can reset it, and whoever runs the server can reset an admin's.
      </Muted>
    </Form>
  );
}

/** Runs a way of logging in. If the account has a second factor, the dialog asks for it, and runs it again. */
export function useSecondStep(): [run: (attempt: Attempt) => Promise<void>, dialog: ReactNode] {
  const [waiting, setWaiting] = useState<{ attempt: Attempt }>();
  async function run(attempt: Attempt) {
    try {
      await attempt({});
    } catch (error) {
      if (!isRefusal(error, 'SECOND_FACTOR_NEEDED')) throw error;
      setWaiting({ attempt });
    }
  }
  const dialog = waiting && (
    <Dialog title="One More Step" onClose={() => setWaiting(undefined)}>
      <SecondStepForm {...waiting} />
      <DialogActions>
        <Button onClick={() => setWaiting(undefined)}>Cancel</Button>
      </DialogActions>
    </Dialog>
  );
  return [run, dialog];
}
