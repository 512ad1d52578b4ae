import { useCommand, usePageQuery } from '@haazir/shell/sdk';
import { Button, ConfirmDialog, Option } from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';

const WAYS_IN = graphql(`
  query WaysIn($id: ID!) {
    users(filter: { ids: [$id] }, first: 1) {
      nodes {
        id
        waysIn {
          hasSecondFactor
          usesSso
        }
      }
    }
  }
`);

const RESET = graphql(`
  mutation ResetSecondFactor($id: ID!) {
    result: userResetSecondFactor(id: $id) {
      __typename
    }
  }
`);

const UNTIE = graphql(`
  mutation UntieSso($id: ID!) {
    result: userUntieSso(id: $id) {
      __typename
    }
  }
`);

interface Props {
  title: string;
  about: string;
  verb: string;
  question: string;
  onConfirm: () => Promise<unknown>;
}

function Way({ title, about, verb, question, onConfirm }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <Option title={title} about={about}>
      <Button onClick={() => setAsking(true)}>{verb}</Button>
      {asking && (
        <ConfirmDialog
          title={title}
          question={question}
          consequence="They are logged out everywhere, and it goes in the audit trail."
          confirmLabel={verb}
          fallback="Failed to change the account. Please try again."
          onConfirm={onConfirm}
          onClose={() => setAsking(false)}
        />
      )}
    </Option>
  );
}

/** What an admin can do for someone who has lost a way in. */
export function WaysIn({ id, name, onChange }: { id: string; name: string; onChange: () => void }) {
  const { data, reload } = usePageQuery(WAYS_IN, { id }, { fresh: true });
  const [reset, untie] = [useCommand(RESET), useCommand(UNTIE)];
  const ways = data?.users.nodes[0]?.waysIn;
  return (
    <>
      {ways?.hasSecondFactor && (
        <Way
          title="Lost second factor"
          about="Removes their passkeys, authenticators and recovery codes."
          verb="Reset"
          question={`Are you sure that it is ${name} who asks? Their password alone will then let them in.`}
          onConfirm={() => reset({ id }).then(reload)}
        />
      )}
      {ways?.usesSso && (
        <Way
          title="College account"
          about="Untie it if it was made anew, or is the wrong person's."
          verb="Untie"
          question={`Untie ${name}? Whoever next signs in with their address gets this account.`}
          onConfirm={() => untie({ id }).then(reload).then(onChange)}
        />
      )}
    </>
  );
}
