import { leaveShorteningInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { OverrideField } from '@haazir/shell/staff';
import {
  Button,
  checkWith,
  formatLeaveSpan,
  FormDialog,
  fromLocalField,
  Muted,
  TextField,
  toLocalField,
  useForm,
  zoneHint,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';

const SHORTEN = graphql(`
  mutation ShortenLeave($id: ID!, $endTime: DateTime!, $reason: String) {
    result: leaveRequestShorten(id: $id, endTime: $endTime, reason: $reason) {
      leaveRequest {
        id
        endTime
      }
    }
  }
`);

interface Props {
  leave: { id: string; startTime: string; endTime: string; student: { name: string } };
}

function ShortenDialog({
  leave: { id, startTime, endTime, student },
  onClose,
}: Props & { onClose: () => void }) {
  const shorten = useCommand(SHORTEN);
  const inputOf = (values: { endTime: string; reason: string }) => ({
    ...values,
    endTime: fromLocalField(values.endTime),
  });
  const form = useForm({
    defaults: { endTime: toLocalField(endTime), reason: '' },
    check: (values) => checkWith(leaveShorteningInput)(inputOf(values)),
    async submit(values, changed) {
      if (changed.includes('endTime')) await shorten({ id, ...inputOf(values) });
      onClose();
    },
    fallback: 'Failed to shorten the leave. Please try again.',
  });
  return (
    <FormDialog
      form={form}
      title={`Shorten ${student.name}'s Leave`}
      submitLabel="Shorten Leave"
      onClose={onClose}
    >
      <Muted>Approved for {formatLeaveSpan(startTime, endTime)}.</Muted>
      <TextField
        form={form}
        name="endTime"
        label="Until"
        type="datetime-local"
        hint={`${zoneHint()}. Sessions that start from then on count as usual.`}
      />
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}

export function ShortenButton({ leave }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        variant="quiet"
        aria-label={`Shorten the leave of ${leave.student.name}`}
        onClick={() => setOpen(true)}
      >
        Shorten
      </Button>
      {open && <ShortenDialog leave={leave} onClose={() => setOpen(false)} />}
    </>
  );
}
