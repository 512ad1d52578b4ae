import { useCommand, usePageQuery } from '@haazir/shell/sdk';
import {
  Button,
  Card,
  ConfirmDialog,
  Dialog,
  DialogActions,
  Loaded,
  Muted,
  Row,
  RowList,
  SearchBox,
  StudentName,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { UserRowFragment } from '../../../generated/graphql';
import { recordsOf, type UserDialogProps } from './delete-user-dialog';

const CANDIDATES = graphql(`
  query MergeCandidates($search: String) {
    users(filter: { role: student, search: $search }, first: 6) {
      nodes {
        ...UserRow
      }
    }
  }
`);

const MERGE = graphql(`
  mutation MergeUsers($duplicateId: ID!, $intoId: ID!, $reason: String) {
    result: userMerge(duplicateId: $duplicateId, intoId: $intoId, reason: $reason) {
      __typename
    }
  }
`);

const nameOf = ({ name, email, rollNumber }: UserRowFragment) =>
  `${name} (${[rollNumber, email].filter(Boolean).join(', ')})`;

export function MergeDialog({ user, onChange, onClose }: UserDialogProps) {
  const [search, setSearch] = useState(user.name);
  const [kept, setKept] = useState<UserRowFragment>();
  const query = usePageQuery(CANDIDATES, { search });
  const others = query.data?.users.nodes.filter(({ id }) => id !== user.id) ?? [];
  const merge = useCommand(MERGE);

  if (kept) {
    return (
      <ConfirmDialog
        title="Merge Accounts"
        question={`Merge ${nameOf(user)} into ${nameOf(kept)}? This action cannot be undone.`}
        consequence={`Its classes and ${recordsOf(user).toLowerCase()} move to ${kept.name}, and it is deleted.`}
        confirmLabel="Merge"
        fallback="Failed to merge the accounts. Please try again."
        onConfirm={(reason) => merge({ duplicateId: user.id, intoId: kept.id, reason }).then(onChange)}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog title="Which Account Is the Right One?" onClose={onClose}>
      <Muted>{user.email} is the duplicate, and is merged into the one that you keep.</Muted>
      <Row>
        <SearchBox label="Search students" value={search} onChange={setSearch} />
      </Row>
      <Loaded query={query} failure="Failed to load students. Please try again.">
        {() => (
          <Card flush>
            <RowList>
              {others.map((other) => (
                <li key={other.id}>
                  <StudentName student={other} />
                  <Button aria-label={`Keep ${other.email}`} onClick={() => setKept(other)}>
                    Keep
                  </Button>
                </li>
              ))}
              {others.length === 0 && (
                <li>
                  <Muted>No other student matches.</Muted>
                </li>
              )}
            </RowList>
          </Card>
        )}
      </Loaded>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
      </DialogActions>
    </Dialog>
  );
}
