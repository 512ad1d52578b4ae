import { AUDIT_ACTIONS } from '@haazir/schema';
import { type Column, DataTable, formatDateTime, Muted, Titled } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { AuditRowFragment } from '../../../generated/graphql';

graphql(`
  fragment AuditRow on AuditEntry {
    id
    createdAt
    action
    actorName
    personName
    className
    sessionStart
    oldValue
    newValue
    reason
  }
`);

const ACTION_NAMES: Record<string, string> = AUDIT_ACTIONS;

const COLUMNS: Column<AuditRowFragment>[] = [
  {
    id: 'action',
    label: 'What',
    cell: ({ action, createdAt }) => (
      <Titled title={ACTION_NAMES[action] ?? action}>{formatDateTime(createdAt)}</Titled>
    ),
  },
  { id: 'actor', label: 'Who', kind: 'full', cell: ({ actorName }) => `By ${actorName}` },
  {
    id: 'about',
    label: 'About',
    kind: 'full',
    cell: ({ personName, className, sessionStart }) =>
      (personName ?? className) && (
        <Titled title={personName}>
          {[className, sessionStart && formatDateTime(sessionStart)].filter(Boolean).join(' · ')}
        </Titled>
      ),
  },
  {
    id: 'change',
    label: 'Change',
    kind: 'full',
    cell: ({ oldValue, newValue, reason }) => (
      <>
        {[oldValue, newValue].filter(Boolean).join(' → ')}
        {reason && <Muted>Reason: {reason}</Muted>}
      </>
    ),
  },
];

export function AuditTable({ entries }: { entries: AuditRowFragment[] }) {
  return <DataTable caption="Changes" columns={COLUMNS} rows={entries} rowKey={({ id }) => id} />;
}
