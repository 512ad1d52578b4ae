import { useCommand, useServerClock } from '@haazir/shell/sdk';
import { PeriodsField } from '@haazir/shell/staff';
import { FormDialog, TextAreaField, TextField, toLocalField, useForm, zoneHint } from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { ManagedSessionFragment } from '../../../generated/graphql';
import { checkSession, timestampsOf } from './session-times';

const UPDATE_SESSION = graphql(`
  mutation UpdateSession($id: ID!, $input: SessionInput!, $only: [String!]) {
    result: sessionUpdate(id: $id, input: $input, only: $only) {
      session {
        ...ManagedSession
      }
    }
  }
`);

interface Props {
  session: ManagedSessionFragment;
  serverTime: string;
  onSaved: () => void;
  onClose: () => void;
}

export function EditSessionDialog({ session, serverTime, onSaved, onClose }: Props) {
  const now = useServerClock(serverTime);
  const update = useCommand(UPDATE_SESSION);
  const [defaults] = useState({
    startTime: toLocalField(session.startTime),
    endTime: toLocalField(session.endTime),
    description: session.description ?? '',
    periods: String(session.periods),
  });
  const inputOf = (fields: typeof defaults) => ({
    ...timestampsOf(fields, defaults, session),
    description: fields.description,
    periods: Number(fields.periods),
  });
  const form = useForm({
    defaults,
    check: (fields) =>
      checkSession(inputOf(fields), fields.startTime === defaults.startTime ? undefined : now()),
    submit: (fields, only) =>
      update({ id: session.id, input: inputOf(fields), only })
        .then(onSaved)
        .then(onClose),
    fallback: 'Failed to update session. Please try again.',
  });

  return (
    <FormDialog form={form} title="Edit Session" submitLabel="Update Session" onClose={onClose}>
      <TextField form={form} name="startTime" label="Start Time" type="datetime-local" hint={zoneHint()} />
      <TextField form={form} name="endTime" label="End Time" type="datetime-local" />
      <PeriodsField form={form} name="periods" />
      <TextAreaField form={form} name="description" label="Description" hint="Optional." />
    </FormDialog>
  );
}
