import {
  fromIndiaField,
  HOUR,
  lengthProblems,
  pastSessionInput,
  pastStartProblems,
  problemsOf,
  toIndiaField,
} from '@haazir/schema';
import { useCommand, useServerClock } from '@haazir/shell/sdk';
import { Card, Form, SubmitButton, TextField, useForm, useFormValue } from '@haazir/shell/ui';
import { PeriodsField, useOnLeave } from '@haazir/shell/staff';
import { useEffect, useState } from 'react';
import { graphql } from '../../../generated';
import type { DraftStore } from './draft';
import { OverlapWarning } from './overlap-warning';
import type { PaperRollState } from './paper-roll';

const RECORD_SESSION = graphql(`
  mutation RecordSession($classId: ID!, $input: SessionRecordInput!) {
    result: sessionRecord(classId: $classId, input: $input) {
      session {
        id
      }
    }
  }
`);

interface Props {
  classId: string;
  serverTime: string;
  roll: PaperRollState;
  draft: DraftStore;
  onStart: (startTime: string) => void;
  onSaved: (sessionId: string) => void;
}

export function RecordForm({ classId, serverTime, roll, draft, onStart, onSaved }: Props) {
  const now = useServerClock(serverTime);
  const record = useCommand(RECORD_SESSION);
  const onTheHour = (hoursAgo: number) =>
    toIndiaField(Date.parse(serverTime) - hoursAgo * HOUR).replace(/\d\d$/, '00');
  const defaults = {
    startTime: onTheHour(1),
    endTime: onTheHour(0),
    description: '',
    periods: '1',
    ...draft.read().fields,
  };
  const inputOf = ({ startTime, endTime, description, periods }: typeof defaults) => ({
    startTime: fromIndiaField(startTime),
    endTime: fromIndiaField(endTime),
    description,
    periods: Number(periods),
    presentStudentIds: roll.presentIds,
  });
  const form = useForm({
    defaults,
    check(fields) {
      const { data, error } = pastSessionInput.safeParse(inputOf(fields));
      return error ? problemsOf(error) : [...pastStartProblems(data, now()), ...lengthProblems(data)];
    },
    async submit(fields): Promise<void> {
      const input = { ...inputOf(fields), presentStudentIds: await onLeave.present() };
      onSaved((await record({ classId, input })).session.id);
    },
    fallback: 'Failed to record the lecture. Please try again.',
  });

  const times = { startTime: useFormValue(form, 'startTime'), endTime: useFormValue(form, 'endTime') };
  const onLeave = useOnLeave(
    classId,
    fromIndiaField(times.startTime),
    roll.presentIds,
    roll.pickedArePresent,
  );
  useEffect(() => onStart(fromIndiaField(times.startTime)), [onStart, times.startTime]);
  const { subscribe } = form.fields;
  useEffect(
    () =>
      subscribe({ formState: { values: true }, callback: ({ values }) => draft.keep({ fields: values }) }),
    [subscribe, draft],
  );
  const [endIsChosen, setEndIsChosen] = useState(false);
  function moveEnd() {
    const start = Date.parse(fromIndiaField(form.fields.getValues('startTime')));
    if (!endIsChosen && start > 0) form.fields.setValue('endTime', toIndiaField(start + HOUR));
  }

  return (
    <Card title="The lecture">
      <Form form={form}>
        <TextField
          form={form}
          name="startTime"
          label="Start Time"
          type="datetime-local"
          hint="India time (IST)"
          onEdit={moveEnd}
        />
        <TextField
          form={form}
          name="endTime"
          label="End Time"
          type="datetime-local"
          onEdit={() => setEndIsChosen(true)}
        />
        <OverlapWarning
          classId={classId}
          startTime={fromIndiaField(times.startTime)}
          endTime={fromIndiaField(times.endTime)}
        />
        <PeriodsField form={form} name="periods" />
        <TextField form={form} name="description" label="Description" hint="Optional." />
        {onLeave.control}
        <SubmitButton form={form} wide>
          Record {roll.presentIds.length - onLeave.staying.length} Present
        </SubmitButton>
      </Form>
    </Card>
  );
}
