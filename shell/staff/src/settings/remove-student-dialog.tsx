import { useCommand } from '../../../sdk';
import { ConfirmDialog } from '../../../ui';
import { graphql } from '../../generated';
import type { ManagedEnrollmentFragment } from '../../generated/graphql';

const REMOVE = graphql(`
  mutation RemoveStudent($id: ID!, $reason: String) {
    result: enrollmentRemove(id: $id, reason: $reason) {
      __typename
    }
  }
`);

export interface StudentDialogProps {
  enrollment: ManagedEnrollmentFragment;
  onChange: () => void;
  onClose: () => void;
}

export function RemoveStudentDialog({ enrollment: { id, student }, onChange, onClose }: StudentDialogProps) {
  const remove = useCommand(REMOVE);
  return (
    <ConfirmDialog
      title="Remove Student"
      question={`Remove ${student.name} from this class? This is for someone who should never have been in it, or in its lab classes.`}
      consequence="Their marks are kept, and count again if they are added back or approved again. Locked days then count only once an admin sets Count From."
      confirmLabel="Remove"
      fallback="Failed to remove the student. Please try again."
      onConfirm={(reason) => remove({ id, reason }).then(onChange)}
      onClose={onClose}
    />
  );
}
