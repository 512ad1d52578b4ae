import { useState } from 'react';
import { Button, ConfirmDialog } from '../../../ui';

export function RevokeTokenButton({ name, onRevoke }: { name: string; onRevoke: () => Promise<unknown> }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="quietDanger" aria-label={`Revoke ${name}`} onClick={() => setAsking(true)}>
        Revoke
      </Button>
      {asking && (
        <ConfirmDialog
          title="Revoke Token"
          question={`Revoke "${name}"? Whatever uses it stops working at once.`}
          confirmLabel="Revoke"
          fallback="Failed to revoke the token. Please try again."
          onConfirm={onRevoke}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
