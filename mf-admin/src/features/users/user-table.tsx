import { placementLabel, ROLE_LABELS, type UserStatus } from '@haazir/schema';
import { adminPath, useCan } from '@haazir/shell/sdk';
import {
  Badge,
  Button,
  Check,
  type Column,
  DataTable,
  formatDate,
  Muted,
  Row,
  StudentLink,
  Titled,
  type Tone,
  useSelection,
  VisuallyHidden,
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
import { Link } from 'react-router';

graphql(`
  fragment UserRow on User {
    id
    name
    email
    role
    confirmed
    teaching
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
  const can = useCan();
  const mayManage = ({ role }: UserRowFragment) => can(role === 'student' ? 'managePeople' : 'manageStaff');
  const selection = useSelection(nodes.filter(mayManage).map(({ id }) => id));
  const [open, setOpen] = useState<{ dialog: 'manage' | 'delete'; user: UserRowFragment }>();
  // The row may leave the list while its dialog is open, as when it is confirmed under a filter.
  const user = nodes.find(({ id }) => id === open?.user.id) ?? open?.user;
  const Shown = open?.dialog === 'manage' ? ManageUserDialog : DeleteUserDialog;

  const columns: Column<UserRowFragment>[] = [
    {
      id: 'name',
      label: 'Name',
      sortBy: 'server',
      cell: (row) => (
        <div className={styles.person}>
          {mayManage(row) && (
            <Check checked={selection.has(row.id)} onChange={() => selection.toggle(row.id)}>
              <VisuallyHidden>{row.name}</VisuallyHidden>
            </Check>
          )}
          <Titled
            title={
              row.role === 'student' ? (
                <StudentLink student={row} />
              ) : can('manageDuties') ? (
                <Link to={adminPath(`/users/${row.id}`)}>{row.name}</Link>
              ) : (
                row.name
              )
            }
          >
            {row.email}
          </Titled>
        </div>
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
      cell: ({ role, teaching, status }) => (
        <div className={styles.role}>
          {role === 'professor' ? (
            <Presentation size={16} aria-hidden />
          ) : (
            <GraduationCap size={16} aria-hidden />
          )}
          <Badge>{teaching === false ? 'Staff' : ROLE_LABELS[role]}</Badge>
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
      cell: (row) =>
        mayManage(row) && (
          <Row justify="end">
            <Button
              variant="quiet"
              aria-label={`Manage ${row.name}`}
              onClick={() => setOpen({ dialog: 'manage', user: row })}
            >
              Manage
            </Button>
            {can('deleteRecords') && (
              <Button
                variant="quietDanger"
                icon={Trash2}
                aria-label={`Delete ${row.name}`}
                onClick={() => setOpen({ dialog: 'delete', user: row })}
              >
                Delete
              </Button>
            )}
          </Row>
        ),
    },
  ];
  return (
    <>
      {nodes.some(mayManage) && (
        <BulkActions selection={selection} filter={filter} totalCount={totalCount} onChange={onChange} />
      )}
      <DataTable caption="Users" columns={columns} rows={nodes} rowKey={({ id }) => id} />
      {user && <Shown user={user} onChange={onChange} onClose={() => setOpen(undefined)} />}
    </>
  );
}
