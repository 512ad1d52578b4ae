import { CloudOff } from 'lucide-react';
import { Button, EmptyState } from '../../ui';

export function StartFailure() {
  const retry = (
    <Button variant="primary" onClick={() => location.reload()}>
      Try Again
    </Button>
  );
  return (
    <main role="alert">
      <EmptyState icon={CloudOff} title="Haazir could not start" action={retry}>
        Check your connection, then try again.
      </EmptyState>
    </main>
  );
}
