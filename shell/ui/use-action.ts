import { useState } from 'react';
import { Refusal } from '../sdk/refusal';

/**
 * One thing done by a button: whether it is under way, and what went wrong. The server's words are shown when it
 * gave any, and otherwise the fallback.
 */
export function useAction<Args extends unknown[]>(
  work: (...args: Args) => Promise<unknown>,
  fallback: string,
  onFailure?: (message: string) => void,
) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  function run(...args: Args): void {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    work(...args)
      .catch((failure: unknown) => {
        const message = failure instanceof Refusal ? failure.message : fallback;
        setError(message);
        onFailure?.(message);
      })
      .finally(() => setBusy(false));
  }
  return { run, busy, error };
}
