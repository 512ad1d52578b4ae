import {
  EARLY_START_MINUTES,
  HOUR,
  lengthProblems,
  MINUTE,
  pastSessionInput,
  pastStartProblems,
  problemsOf,
} from '@haazir/schema';
import { useCommand, useServerClock } from '@haazir/shell/sdk';
import { PeriodsField, useOnLeave } from '@haazir/shell/staff';
import {
  Banner,
  Card,
  Form,
  fromLocalField,
  SubmitButton,
  TextField,
  toLocalField,
  useForm,
  useFormValue,
  zoneHint,
} from '@haazir/shell/ui';
import { useEffect, useState } from 'react';
import { useSearchParams } from 'react-router';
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

/** The times of the timetable's lecture that the address names. */
function lectureIn(params: URLSearchParams) {
  const [start = NaN, end = NaN] = ['startTime', 'endTime'].map((name) => Date.parse(params.get(name) ?? ''));
  return (
    start < end && {
      startTime: toLocalField(start),
      endTime: toLocalField(end),
      periods: params.get('periods') ?? '1',
    }
  );
}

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
  const [params] = useSearchParams();
  const onTheHour = (hoursAgo: number) =>
    toLocalField(Date.parse(serverTime) - hoursAgo * HOUR).replace(/\d\d$/, '00');
  const defaults = {
    startTime: onTheHour(1),
    endTime: onTheHour(0),
    description: '',
    periods: '1',
    ...draft.read().fields,
    ...lectureIn(params),
  };
  const inputOf = ({ startTime, endTime, description, periods }: typeof defaults) => ({
    startTime: fromLocalField(startTime),
    endTime: fromLocalField(endTime),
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
    fromLocalField(times.startTime),
    roll.presentIds,
    roll.pickedArePresent,
  );
  useEffect(() => onStart(fromLocalField(times.startTime)), [onStart, times.startTime]);
  const { subscribe } = form.fields;
  useEffect(
    () =>
      subscribe({ formState: { values: true }, callback: ({ values }) => draft.keep({ fields: values }) }),
    [subscribe, draft],
  );
  const lecture = lectureIn(params);
  const opens = Date.parse(params.get('startTime') ?? '') - EARLY_START_MINUTES * MINUTE;
  const isOutsideLecture =
    lecture && (times.startTime < toLocalField(opens) || times.startTime >= lecture.endTime);
  const [endIsChosen, setEndIsChosen] = useState(false);
  function moveEnd() {
    const start = Date.parse(fromLocalField(form.fields.getValues('startTime')));
    if (!endIsChosen && start > 0) form.fields.setValue('endTime', toLocalField(start + HOUR));
  }

  return (
    <Card title="The lecture">
      <Form form={form}>
        <TextField
          form={form}
          name="startTime"
          label="Start Time"
          type="datetime-local"
          hint={zoneHint()}
          onEdit={moveEnd}
        />
        <TextField
          form={form}
          name="endTime"
          label="End Time"
          type="datetime-local"
          onEdit={() => setEndIsChosen(true)}
        />
        {isOutsideLecture && (
          <Banner type="warning">
            This start is outside the lecture that you chose. It would be an extra session, and that lecture
            would stay not taken.
          </Banner>
        )}
        <OverlapWarning
          classId={classId}
          startTime={fromLocalField(times.startTime)}
          endTime={fromLocalField(times.endTime)}
        />
        <PeriodsField form={form} name="periods" />
        <TextField
          form={form}
          name="description"
          label="Description"
          hint={lecture ? 'Optional. The topic, for the register, is on the next page.' : 'Optional.'}
        />
        {onLeave.control}
        <SubmitButton form={form} wide>
          Record {roll.presentIds.length - onLeave.staying.length} Present
        </SubmitButton>
      </Form>
    </Card>
  );
}
