import type { RemoteName } from '@haazir/schema';
import { useEffect, useState } from 'react';
import type { RemoteModule } from '../../sdk';
import { useConfig } from '../config/config-context';
import { loadRemote } from './load-remote';

/** Undefined while it loads; throws if it cannot. Not Suspense, which holds a fallback for 300 ms at the least. */
export function useRemote(name: RemoteName): RemoteModule | undefined {
  const manifestUrl = useConfig().remotes[name];
  const [outcome, setOutcome] = useState<{ remote?: RemoteModule; fault?: Error }>({});
  useEffect(() => {
    loadRemote(name, manifestUrl).then(
      (remote) => setOutcome({ remote }),
      (fault: Error) => setOutcome({ fault }),
    );
  }, [name, manifestUrl]);
  if (outcome.fault) throw outcome.fault;
  return outcome.remote;
}
