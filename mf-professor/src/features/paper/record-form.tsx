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
import { PeriodsField } from '@haazir/shell/ui/staff';
import { useState } from 'react';
import { graphql } from '../../../generated';
import { OverlapWarning } from './overlap-warning';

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
  presentStudentIds: string[];
  onSaved: (sessionId: string) => void;
}

export function RecordForm({ classId, serverTime, presentStudentIds, onSaved }: Props) {
  const now = useServerClock(serverTime);
  const record = useCommand(RECORD_SESSION);
  const onTheHour = (hoursAgo: number) =>
    toIndiaField(Date.parse(serverTime) - hoursAgo * HOUR).replace(/\d\d$/, '00');
  const defaults = { startTime: onTheHour(1), endTime: onTheHour(0), description: '', periods: '1' };
  const inputOf = ({ startTime, endTime, description, periods }: typeof defaults) => ({
    startTime: fromIndiaField(startTime),
    endTime: fromIndiaField(endTime),
    description,
    periods: Number(periods),
    presentStudentIds,
  });
  const form = useForm({
    defaults,
    check(fields) {
      const { data, error } = pastSessionInput.safeParse(inputOf(fields));
      return error ? problemsOf(error) : [...pastStartProblems(data, now()), ...lengthProblems(data)];
    },
    submit: async (fields) => onSaved((await record({ classId, input: inputOf(fields) })).session.id),
    fallback: 'Failed to record the lecture. Please try again.',
  });

  const times = { startTime: useFormValue(form, 'startTime'), endTime: useFormValue(form, 'endTime') };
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
        <SubmitButton form={form} wide>
          Record {presentStudentIds.length} Present
        </SubmitButton>
      </Form>
    </Card>
  );
}
