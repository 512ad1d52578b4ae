import { useState } from 'react';
import { useCommand } from '../../../sdk';
import { Button, ConfirmDialog, Option } from '../../../ui';
import { graphql } from '../../generated';

const SET_PRACTICAL = graphql(`
  mutation SetPractical($id: ID!, $practical: Boolean!, $reason: String) {
    result: classSetPractical(id: $id, practical: $practical, reason: $reason) {
      class {
        id
        practical
      }
    }
  }
`);

export function PracticalOption({
  taught: { id, practical },
}: {
  taught: { id: string; practical: boolean };
}) {
  const [asking, setAsking] = useState(false);
  const save = useCommand(SET_PRACTICAL);
  const label = practical ? 'Make It Theory' : 'Make It a Practical';
  return (
    <Option
      title={practical ? 'A practical' : 'A theory class'}
      about="This term judges a subject's theory and practical apart."
    >
      <Button onClick={() => setAsking(true)}>{label}</Button>
      {asking && (
        <ConfirmDialog
          title={label}
          question="Its students' standing in the subject is worked out again."
          confirmLabel="Change It"
          harmless
          fallback="Failed to update class. Please try again."
          onConfirm={(reason) => save({ id, practical: !practical, reason })}
          onClose={() => setAsking(false)}
        />
      )}
    </Option>
  );
}
