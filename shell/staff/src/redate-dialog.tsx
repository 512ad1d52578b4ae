import { redateInput } from '@haazir/schema';
import { useCommand } from '../../sdk';
import {
  checkWith,
  formatDateTime,
  FormDialog,
  fromLocalField,
  Muted,
  TextField,
  toLocalField,
  useForm,
  zoneHint,
} from '../../ui';
import { graphql } from '../generated';

const REDATE = graphql(`
  mutation RedateSession($id: ID!, $startTime: DateTime!, $reason: String) {
    result: sessionRedate(id: $id, startTime: $startTime, reason: $reason) {
      session {
        id
        startTime
        endTime
      }
    }
  }
`);

interface Props {
  session: { id: string; startTime: string };
  onChange: () => void;
  onClose: () => void;
}

export function RedateDialog({ session: { id, startTime }, onChange, onClose }: Props) {
  const redate = useCommand(REDATE);
  const inputOf = (values: { startTime: string; reason: string }) => ({
    ...values,
    startTime: fromLocalField(values.startTime),
  });
  const form = useForm({
    defaults: { startTime: toLocalField(startTime), reason: '' },
    check: (values) => checkWith(redateInput)(inputOf(values)),
    async submit(values, changed) {
      if (changed.includes('startTime')) await redate({ id, ...inputOf(values) }).then(onChange);
      onClose();
    },
    fallback: 'Failed to update session. Please try again.',
  });
  return (
    <FormDialog form={form} title="Change Date" submitLabel="Move Session" onClose={onClose}>
      <Muted>The session of {formatDateTime(startTime)} moves with its marks, and keeps its length.</Muted>
      <TextField
        form={form}
        name="startTime"
        label="Start Time"
        type="datetime-local"
        hint={`When it really took place, in ${zoneHint()}.`}
      />
      <TextField form={form} name="reason" label="Reason" hint="Kept in the audit trail." />
    </FormDialog>
  );
}
