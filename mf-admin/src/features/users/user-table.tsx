import { placementLabel, ROLE_LABELS, type UserStatus } from '@haazir/schema';
import {
  Badge,
  Button,
  Check,
  type Column,
  DataTable,
  formatDate,
  Muted,
  Row,
  Titled,
  type Tone,
  useSelection,
} from '@haazir/shell/ui';
import { GraduationCap, Presentation, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { UserFilter, UserRowFragment } from '../../../generated/graphql';
import { BulkActions } from './bulk-actions';
import { DeleteUserDialog } from './delete-user-dialog';
import { ManageUserDialog } from './manage-user-dialog';
import { STATUS_LABELS } from './user-filter';
import styles from './user-table.module.css';

graphql(`
  fragment UserRow on User {
    id
    name
    email
    role
    confirmed
    status
    leftAt
    createdAt
    markCount
    broughtForwardCount
    rollNumber
    department
    batch
    section
    group
  }
`);

const STATUS_TONES: Record<UserStatus, Tone> = {
  active: 'good',
  unconfirmed: 'caution',
  notActivated: 'accent',
  deactivated: 'poor',
};

interface Props {
  users: { nodes: UserRowFragment[]; totalCount: number };
  filter: UserFilter;
  onChange: () => void;
}

export function UserTable({ users: { nodes, totalCount }, filter, onChange }: Props) {
  const selection = useSelection(nodes.map(({ id }) => id));
  const [open, setOpen] = useState<{ dialog: 'manage' | 'delete'; user: UserRowFragment }>();
  // The row may leave the list while its dialog is open, as when it is confirmed under a filter.
  const user = nodes.find(({ id }) => id === open?.user.id) ?? open?.user;
  const Shown = open?.dialog === 'manage' ? ManageUserDialog : DeleteUserDialog;

  const columns: Column<UserRowFragment>[] = [
    {
      id: 'name',
      label: 'Name',
      sortBy: 'server',
      cell: ({ id, name, email }) => (
        <Check checked={selection.has(id)} onChange={() => selection.toggle(id)}>
          <Titled title={name}>{email}</Titled>
        </Check>
      ),
    },
    {
      id: 'rollNumber',
      label: 'Roll No.',
      kind: 'full',
      sortBy: 'server',
      cell: (row) =>
        (row.rollNumber ?? placementLabel(row)) && (
          <Titled title={row.rollNumber}>{placementLabel(row)}</Titled>
        ),
    },
    {
      id: 'role',
      label: 'Role',
      sortBy: 'server',
      cell: ({ role, status }) => (
        <div className={styles.role}>
          {role === 'professor' ? (
            <Presentation size={16} aria-hidden />
          ) : (
            <GraduationCap size={16} aria-hidden />
          )}
          <Badge>{ROLE_LABELS[role]}</Badge>
          {status !== 'active' && <Badge tone={STATUS_TONES[status]}>{STATUS_LABELS[status]}</Badge>}
        </div>
      ),
    },
    {
      id: 'createdAt',
      label: 'Since',
      sortBy: 'server',
      cell: ({ createdAt, leftAt }) => (
        <>
          <Muted>Joined: {formatDate(createdAt)}</Muted>
          {leftAt && <Muted>Left: {formatDate(leftAt)}</Muted>}
        </>
      ),
    },
    {
      id: 'actions',
      label: 'Actions',
      kind: 'actions',
      cell: (row) => (
        <Row justify="end">
          <Button
            variant="quiet"
            aria-label={`Manage ${row.name}`}
            onClick={() => setOpen({ dialog: 'manage', user: row })}
          >
            Manage
          </Button>
          <Button
            variant="quietDanger"
            icon={Trash2}
            aria-label={`Delete ${row.name}`}
            onClick={() => setOpen({ dialog: 'delete', user: row })}
          >
            Delete
          </Button>
        </Row>
      ),
    },
  ];
  return (
    <>
      {nodes.length > 0 && (
        <BulkActions selection={selection} filter={filter} totalCount={totalCount} onChange={onChange} />
      )}
      <DataTable caption="Users" columns={columns} rows={nodes} rowKey={({ id }) => id} />
      {user && <Shown user={user} onChange={onChange} onClose={() => setOpen(undefined)} />}
    </>
  );
}
