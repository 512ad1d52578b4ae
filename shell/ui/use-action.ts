import { useState } from 'react';
import { useHost } from '../sdk';
import { failureMessage, wentForApproval } from '../sdk/command';

/**
 * One thing done by a button: whether it is under way, and what went wrong. The server's words are shown when it
 * gave any, and otherwise the fallback.
 */
export function useAction<Args extends unknown[]>(
  work: (...args: Args) => Promise<unknown>,
  fallback: string,
  onFailure?: (message: string, failure: unknown) => void,
) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  function run(...args: Args): void {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    work(...args)
      .catch((failure: unknown) => {
        const message = failureMessage(failure, fallback);
        setError(message);
        onFailure?.(message, failure);
      })
      .finally(() => setBusy(false));
  }
  return { run, busy, error };
}

/** An action with no place of its own to show a failure, which comes as a notification. */
export function useQuickAction<Args extends unknown[]>(
  work: (...args: Args) => Promise<unknown>,
  fallback: string,
) {
  const { notify } = useHost();
  return useAction(work, fallback, (message, failure) =>
    notify({ type: wentForApproval(failure) ? 'info' : 'error', message }),
  );
}
