import { useCommand } from '@haazir/shell/sdk';
import { Button, Card, ConfirmDialog, formatDate, Muted, Row, RowList, Titled } from '@haazir/shell/ui';
import { X } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { WaitingAdminFragment } from '../../../generated/graphql';
import { ConfirmButton } from './confirm-button';

graphql(`
  fragment WaitingAdmin on User {
    id
    name
    email
    createdAt
  }
`);

const DECLINE_ADMIN = graphql(`
  mutation DeclineAdmin($id: ID!) {
    result: adminDecline(id: $id) {
      __typename
    }
  }
`);

export function WaitingAdmins({
  admins,
  onChange,
}: {
  admins: WaitingAdminFragment[];
  onChange: () => void;
}) {
  const decline = useCommand(DECLINE_ADMIN);
  const [declined, setDeclined] = useState<WaitingAdminFragment>();
  if (admins.length === 0) return null;

  const warning = (
    <Muted>
      Anyone can ask, and addresses are not verified. Confirm only someone who has told you that they asked.
    </Muted>
  );
  return (
    <Card title="Waiting to be admins" footer={warning} flush>
      <RowList>
        {admins.map((admin) => (
          <li key={admin.id}>
            <Titled title={admin.name}>
              {admin.email} · Asked {formatDate(admin.createdAt)}
            </Titled>
            <Row>
              <ConfirmButton user={admin} onConfirmed={onChange} />
              <Button
                variant="quietDanger"
                icon={X}
                aria-label={`Decline ${admin.name}`}
                onClick={() => setDeclined(admin)}
              >
                Decline
              </Button>
            </Row>
          </li>
        ))}
      </RowList>
      {declined && (
        <ConfirmDialog
          title="Decline Admin"
          question={`Decline ${declined.name}? Their account is deleted.`}
          confirmLabel="Decline"
          fallback="Failed to decline. Please try again."
          onConfirm={() => decline({ id: declined.id }).then(onChange)}
          onClose={() => setDeclined(undefined)}
        />
      )}
    </Card>
  );
}
