import { useCommand, useHost } from '@haazir/shell/sdk';
import { Badge, Button, Card, ConfirmDialog, Muted, RowList, Titled } from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { CollegeAdminFragment } from '../../../generated/graphql';

graphql(`
  fragment CollegeAdmin on User {
    id
    name
    email
    status
  }
`);

const SET_ACTIVE = graphql(`
  mutation SetAdminActive($id: ID!, $active: Boolean!) {
    result: adminSetActive(id: $id, active: $active) {
      user {
        ...CollegeAdmin
      }
    }
  }
`);

const verbFor = ({ status }: CollegeAdminFragment) =>
  status === 'deactivated' ? 'Reactivate' : 'Deactivate';

function ActiveDialog({ admin, onClose }: { admin: CollegeAdminFragment; onClose: () => void }) {
  const setActive = useCommand(SET_ACTIVE);
  const active = admin.status === 'deactivated';
  return (
    <ConfirmDialog
      title={`${verbFor(admin)} Admin`}
      question={`${verbFor(admin)} ${admin.name}?`}
      consequence={
        active
          ? "They can log in again, with all of an admin's rights."
          : 'They are logged out, their API tokens stop working, and they cannot log in. You can undo this.'
      }
      confirmLabel={verbFor(admin)}
      harmless={active}
      fallback="Failed to change the account. Please try again."
      onConfirm={() => setActive({ id: admin.id, active })}
      onClose={onClose}
    />
  );
}

export function AdminsCard({ admins }: { admins: CollegeAdminFragment[] }) {
  const { user } = useHost();
  const [chosen, setChosen] = useState<CollegeAdminFragment>();
  const howToAdd = (
    <Muted>
      To add one, have them register as an admin with your college's name. Then confirm them in Users.
    </Muted>
  );
  return (
    <Card title="Admins" footer={howToAdd} flush>
      <RowList>
        {admins.map((admin) => (
          <li key={admin.id}>
            <Titled
              title={
                <>
                  {admin.name} {admin.status === 'deactivated' && <Badge tone="poor">Deactivated</Badge>}
                </>
              }
            >
              {admin.email}
            </Titled>
            {admin.id === user.id ? (
              <Badge>You</Badge>
            ) : (
              <Button aria-label={`${verbFor(admin)} ${admin.name}`} onClick={() => setChosen(admin)}>
                {verbFor(admin)}
              </Button>
            )}
          </li>
        ))}
      </RowList>
      {chosen && <ActiveDialog admin={chosen} onClose={() => setChosen(undefined)} />}
    </Card>
  );
}
