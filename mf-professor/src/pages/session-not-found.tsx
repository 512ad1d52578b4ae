import { ButtonLink, EmptyState } from '@haazir/shell/ui';
import { SearchX } from 'lucide-react';

export function SessionNotFound() {
  return (
    <EmptyState
      icon={SearchX}
      title="Session not found"
      action={
        <ButtonLink variant="primary" to="/professor">
          Back to Dashboard
        </ButtonLink>
      }
    >
      It may have been deleted.
    </EmptyState>
  );
}
