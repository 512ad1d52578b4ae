import { LOCKED_DAY, MARK_STATUSES, type MarkStatus, type Outcome, OUTCOME_NAMES } from '@haazir/schema';
import {
  Banner,
  Button,
  Dialog,
  DialogActions,
  formatDateTime,
  FormDialog,
  Muted,
  SelectField,
  TextField,
  useForm,
} from '../../../ui';
import type { RegisterColumnFragment } from '../../generated/graphql';
import { type MarkChoice, NOT_YOUR_DAY, useMarkCommand } from '../marks';

export interface RegisterDialogProps {
  session: RegisterColumnFragment['session'];
  onChange: () => void;
  onClose: () => void;
}

export function CellDialog({
  session,
  student,
  outcome,
  onChange,
  onClose,
}: RegisterDialogProps & { student: { id: string; name: string }; outcome?: Outcome | null }) {
  const send = useMarkCommand(session.id);
  const status: MarkStatus = outcome === 'present' || outcome === 'late' ? 'absent' : 'present';
  const form = useForm<{ status: MarkChoice; reason: string }>({
    defaults: { status, reason: '' },
    check: () => [],
    submit: (values) => send([student.id], values.status, values.reason).then(onChange).then(onClose),
    fallback: 'Failed to save attendance. Please try again.',
  });

  const now = (
    <Muted>
      {formatDateTime(session.lectureStart ?? session.startTime)} · Now:{' '}
      {outcome ? OUTCOME_NAMES[outcome][1] : 'not counted for this student'}
    </Muted>
  );
  const lock = <Banner type="warning">{session.viewerCanChange ? LOCKED_DAY : NOT_YOUR_DAY}</Banner>;
  if (!session.viewerCanChange || (session.locked && !session.viewerCanOverrideLock))
    return (
      <Dialog title={student.name} onClose={onClose}>
        {now}
        {lock}
        <DialogActions>
          <Button onClick={onClose}>Close</Button>
        </DialogActions>
      </Dialog>
    );
  return (
    <FormDialog form={form} title={student.name} submitLabel="Save Mark" onClose={onClose}>
      {now}
      {session.locked && lock}
      <SelectField form={form} name="status" label="Change To">
        {MARK_STATUSES.map((each) => (
          <option key={each} value={each}>
            {OUTCOME_NAMES[each][1]}
          </option>
        ))}
        <option value="clear">Clear a mark made by hand</option>
      </SelectField>
      <TextField form={form} name="reason" label="Reason" hint="Kept in the audit trail." />
    </FormDialog>
  );
}
