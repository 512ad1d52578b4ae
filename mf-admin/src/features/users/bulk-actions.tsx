import { useCommand, useHost } from '@haazir/shell/sdk';
import { Button, Check, ConfirmDialog, plural, type useSelection } from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { UserFilter } from '../../../generated/graphql';
import { isUnfiltered } from './user-filter';
import styles from './user-table.module.css';

const CONFIRM = graphql(`
  mutation ConfirmUsers($filter: UserFilter!, $reason: String) {
    result: usersConfirm(filter: $filter, reason: $reason) {
      count
    }
  }
`);

export const DEACTIVATE = graphql(`
  mutation DeactivateUsers($filter: UserFilter!, $from: Day, $reason: String) {
    result: usersDeactivate(filter: $filter, from: $from, reason: $reason) {
      count
    }
  }
`);

export const REACTIVATE = graphql(`
  mutation ReactivateUsers($filter: UserFilter!, $from: Day, $reason: String) {
    result: usersReactivate(filter: $filter, from: $from, reason: $reason) {
      count
    }
  }
`);

const CONSEQUENCES = {
  Confirm: 'Anyone can register under your college. Confirm only people whom you know.',
  Deactivate:
    'They are logged out, and cannot log in. Students are off the rolls from now. Their history stays, and you can reactivate them.',
  Reactivate: 'They can log in again, and students are back on their rolls from now.',
};

type Verb = keyof typeof CONSEQUENCES;

interface Props {
  selection: ReturnType<typeof useSelection>;
  filter: UserFilter;
  totalCount: number;
  onChange: () => void;
}

/** Acts on those who are ticked, or on everyone whom the filter keeps, on every page. */
export function BulkActions({ selection, filter, totalCount, onChange }: Props) {
  const { notify } = useHost();
  const commands = {
    Confirm: useCommand(CONFIRM),
    Deactivate: useCommand(DEACTIVATE),
    Reactivate: useCommand(REACTIVATE),
  };
  const [asked, setAsked] = useState<Verb>();
  const [widenedFor, setWidenedFor] = useState<string>();
  const everyone = selection.all && widenedFor === JSON.stringify(filter);
  const count = everyone ? totalCount : selection.ids.length;

  function toggleAll() {
    setWidenedFor(undefined);
    selection.toggleAll();
  }
  async function act(verb: Verb, reason: string) {
    const chosen = { filter: everyone ? filter : { ids: selection.ids } };
    const done = await (reason ? commands.Confirm({ ...chosen, reason }) : commands[verb](chosen));
    notify({ type: 'success', message: `${plural(done.count, 'account')} changed.` });
    setWidenedFor(undefined);
    selection.clear();
    onChange();
  }

  return (
    <div className={styles.bulk}>
      <Check checked={selection.all} onChange={toggleAll}>
        {count > 0 ? `${count.toLocaleString('en-IN')} selected` : 'Select this page'}
      </Check>
      {selection.all && count < totalCount && (
        <Button variant="quiet" onClick={() => setWidenedFor(JSON.stringify(filter))}>
          Select all {totalCount.toLocaleString('en-IN')}
        </Button>
      )}
      {count > 0 &&
        (Object.keys(CONSEQUENCES) as Verb[]).map((verb) => (
          <Button key={verb} onClick={() => setAsked(verb)}>
            {verb}
          </Button>
        ))}
      {asked && (
        <ConfirmDialog
          title={`${asked} Users`}
          question={`${asked} ${plural(count, 'account')}? ${CONSEQUENCES[asked]}`}
          consequence={
            count === totalCount &&
            isUnfiltered(filter) &&
            `No filter is set, so this is everyone in your college: all ${plural(count, 'professor or student', 'professors and students')}.`
          }
          confirmLabel={asked}
          harmless={asked !== 'Deactivate'}
          fallback="Failed to change the accounts. Please try again."
          onConfirm={(reason) => act(asked, reason)}
          onClose={() => setAsked(undefined)}
        />
      )}
    </div>
  );
}
