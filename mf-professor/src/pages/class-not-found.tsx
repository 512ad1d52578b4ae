import { ButtonLink, Card, EmptyState } from '@haazir/shell/ui';
import { SearchX } from 'lucide-react';

export function ClassNotFound() {
  return (
    <Card>
      <EmptyState
        icon={SearchX}
        title="Class not found"
        action={
          <ButtonLink variant="primary" to="/professor">
            Back to Dashboard
          </ButtonLink>
        }
      >
        It may have been deleted, or belong to another professor.
      </EmptyState>
    </Card>
  );
}
