import { DEFAULT_SESSION_MINUTES, MINUTE } from '@haazir/schema';
import { useCommand, useServerClock } from '@haazir/shell/sdk';
import { PeriodsField } from '@haazir/shell/staff';
import {
  Card,
  CheckboxField,
  Form,
  Muted,
  SubmitButton,
  TextField,
  toLocalField,
  useForm,
  zoneHint,
} from '@haazir/shell/ui';
import { Play } from 'lucide-react';
import { useRef, useState } from 'react';
import { graphql } from '../../../generated';
import { checkSession, type TimeFields, timestampsOf } from './session-times';

const START_SESSION = graphql(`
  mutation StartSession($classId: ID!, $input: SessionStartInput!) {
    result: sessionStart(classId: $classId, input: $input) {
      session {
        id
      }
    }
  }
`);

const LENGTH = DEFAULT_SESSION_MINUTES * MINUTE;

interface Props {
  classId: string;
  serverTime: string;
  settings: { periods: number; rotating: boolean; rotationRequired: boolean };
  onStarted: (sessionId: string) => void;
}

export function StartSessionForm({ classId, serverTime, settings, onStarted }: Props) {
  const now = useServerClock(serverTime);
  const start = useCommand(START_SESSION);
  const [defaults] = useState({
    startTime: toLocalField(serverTime),
    endTime: toLocalField(Date.parse(serverTime) + LENGTH),
  });
  const submittedAt = useRef(0);

  /** An untouched start means now. A retry within a minute sends the same times, and so cannot start a second session. */
  function timesOf(fields: TimeFields): TimeFields {
    if (now().getTime() - submittedAt.current > MINUTE) submittedAt.current = now().getTime();
    const moment = submittedAt.current;
    const untouched = {
      startTime: new Date(moment).toISOString(),
      endTime: new Date(moment + LENGTH).toISOString(),
    };
    const startUntouched = fields.startTime === defaults.startTime;
    return timestampsOf(
      fields,
      startUntouched ? defaults : { startTime: 'edited', endTime: 'edited' },
      untouched,
    );
  }

  const form = useForm({
    defaults: { ...defaults, rotating: settings.rotating, periods: String(settings.periods) },
    check: (fields) => checkSession(timesOf(fields), now()),
    submit: async (fields) =>
      onStarted(
        (
          await start({
            classId,
            input: { ...timesOf(fields), rotating: fields.rotating, periods: Number(fields.periods) },
          })
        ).session.id,
      ),
    fallback: 'Failed to start session. Please try again.',
  });

  return (
    <Card title="Start New Session">
      <Form form={form}>
        <TextField
          form={form}
          name="startTime"
          label="Start Time"
          type="datetime-local"
          hint={`${zoneHint()}. Left as it is, the session starts at once.`}
        />
        <TextField
          form={form}
          name="endTime"
          label="End Time"
          type="datetime-local"
          hint="Students can mark until then. You can end it sooner."
        />
        <PeriodsField form={form} name="periods" />
        {settings.rotationRequired ? (
          <Muted>Your college requires rotating codes.</Muted>
        ) : (
          <CheckboxField
            form={form}
            name="rotating"
            label="Rotating codes"
            hint="The QR changes every 10 seconds, so a photo sent to a friend is soon useless."
          />
        )}
        <SubmitButton form={form} icon={Play} wide>
          Start Session
        </SubmitButton>
      </Form>
    </Card>
  );
}
