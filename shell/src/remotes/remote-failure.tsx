import { CloudOff } from 'lucide-react';
import { useEffect } from 'react';
import { Button, Card, EmptyState, Page } from '../../ui';
import { type Fault, RemoteFault } from './load-remote';

const EXPLANATIONS: Record<Fault, string> = {
  unreachable: 'They could not be fetched. Check your connection, then try again.',
  slow: 'They are taking too long to arrive. Check your connection, then try again.',
  newer:
    'They need a newer version of Haazir. If trying again does not help, tell whoever runs Haazir for your college.',
  broken:
    'Something went wrong in them. If trying again does not help, tell whoever runs Haazir for your college.',
};

const RELOADED_AT = 'haazir.reloadedAt';

function faultOf(error: unknown): Fault {
  if (error instanceof RemoteFault) return error.fault;
  return isMissingFile(error) ? 'unreachable' : 'broken';
}

function isMissingFile(error: unknown): boolean {
  return error instanceof Error && /Loading (CSS |css )?chunk/.test(error.message);
}

/** After a deployment, an open tab asks for files that are gone. One reload mends that; a second would be a loop. */
function reloadOnceIfStale(error: unknown): void {
  if (
    !isMissingFile(error) ||
    !navigator.onLine ||
    Date.now() - Number(sessionStorage.getItem(RELOADED_AT)) < 30_000
  )
    return;
  sessionStorage.setItem(RELOADED_AT, String(Date.now()));
  location.reload();
}

export function RemoteFailure({ error }: { error: unknown }) {
  useEffect(() => {
    const reload = () => reloadOnceIfStale(error);
    reload();
    addEventListener('online', reload);
    return () => removeEventListener('online', reload);
  }, [error]);
  // A reload, because the remote may have moved, and the page's security policy names where it may come from.
  const retry = (
    <Button variant="primary" onClick={() => location.reload()}>
      Try Again
    </Button>
  );
  return (
    <Page title="Something did not load" narrow>
      <Card>
        <div role="alert">
          <EmptyState icon={CloudOff} title="Your pages cannot be shown" action={retry}>
            {EXPLANATIONS[faultOf(error)]}
          </EmptyState>
        </div>
      </Card>
    </Page>
  );
}
