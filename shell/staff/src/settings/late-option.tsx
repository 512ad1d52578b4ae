import { lateAfterInput } from '@haazir/schema';
import { useState } from 'react';
import { useCommand } from '../../../sdk';
import { Button, checkWith, FormDialog, Option, plural, TextField, useForm } from '../../../ui';
import { graphql } from '../../generated';

const SET_LATE = graphql(`
  mutation SetLateAfter($id: ID!, $minutes: Int) {
    result: classSetLateAfter(id: $id, minutes: $minutes) {
      class {
        id
        lateAfterMinutes
      }
    }
  }
`);

interface Props {
  taught: { id: string; lateAfterMinutes: number | null };
}

function LateDialog({ taught: { id, lateAfterMinutes }, onClose }: Props & { onClose: () => void }) {
  const save = useCommand(SET_LATE);
  const form = useForm({
    defaults: { minutes: String(lateAfterMinutes ?? '') },
    check: checkWith(lateAfterInput),
    submit: ({ minutes }) => save({ id, minutes: Number(minutes) || null }).then(onClose),
    fallback: 'Failed to update class. Please try again.',
  });
  return (
    <FormDialog form={form} title="Late Check-ins" submitLabel="Save" onClose={onClose}>
      <TextField
        form={form}
        name="minutes"
        inputMode="numeric"
        label="Minutes after the session opens"
        hint="Or after its lecture begins, if that is later. Leave it empty for never. It holds from the next session."
      />
    </FormDialog>
  );
}

export function LateOption({ taught }: Props) {
  const [editing, setEditing] = useState(false);
  const minutes = taught.lateAfterMinutes;
  return (
    <Option
      title={minutes ? `Late after ${plural(minutes, 'minute')}` : 'No check-in is late'}
      about="Late shows in the register, and counts as present."
    >
      <Button onClick={() => setEditing(true)}>Set Minutes</Button>
      {editing && <LateDialog taught={taught} onClose={() => setEditing(false)} />}
    </Option>
  );
}
