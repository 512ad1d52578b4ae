import { formatDate, ROLE_LABELS } from '@haazir/schema';
import { Badge, Button, type Column, DataTable, Muted, Row, Titled } from '@haazir/shell/ui';
import { GraduationCap, Presentation, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { UserRowFragment } from '../../../generated/graphql';
import { ConfirmButton } from './confirm-button';
import { DeleteUserDialog } from './delete-user-dialog';
import styles from './user-table.module.css';

graphql(`
  fragment UserRow on User {
    id
    name
    email
    role
    confirmed
    createdAt
    markCount
  }
`);

function Person({ user }: { user: UserRowFragment }) {
  const Icon = user.role === 'professor' ? Presentation : GraduationCap;
  return (
    <div className={styles.person}>
      <Icon size={18} aria-hidden />
      <Titled title={user.name}>{user.email}</Titled>
    </div>
  );
}

export function UserTable({ users, onChange }: { users: UserRowFragment[]; onChange: () => void }) {
  const [doomed, setDoomed] = useState<UserRowFragment>();
  const columns: Column<UserRowFragment>[] = [
    { id: 'name', label: 'Name', sortBy: 'server', cell: (user) => <Person user={user} /> },
    {
      id: 'role',
      label: 'Role',
      sortBy: 'server',
      cell: ({ role, confirmed }) => (
        <Row>
          <Badge tone={role === 'professor' ? 'accent' : 'neutral'}>{ROLE_LABELS[role]}</Badge>
          {!confirmed && <Badge tone="caution">Not confirmed</Badge>}
        </Row>
      ),
    },
    {
      id: 'createdAt',
      label: 'Since',
      sortBy: 'server',
      cell: ({ createdAt }) => <Muted>Joined: {formatDate(createdAt)}</Muted>,
    },
    {
      id: 'actions',
      label: 'Actions',
      kind: 'actions',
      cell: (user) => (
        <Row justify="end">
          {!user.confirmed && <ConfirmButton user={user} onConfirmed={onChange} />}
          <Button
            variant="quietDanger"
            icon={Trash2}
            aria-label={`Delete ${user.name}`}
            onClick={() => setDoomed(user)}
          >
            Delete
          </Button>
        </Row>
      ),
    },
  ];
  return (
    <>
      <DataTable caption="Users" columns={columns} rows={users} rowKey={({ id }) => id} />
      {doomed && <DeleteUserDialog user={doomed} onDeleted={onChange} onClose={() => setDoomed(undefined)} />}
    </>
  );
}
