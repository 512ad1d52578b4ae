import type { Path } from 'react-hook-form';
import { FieldPairs, type FormState, TextField, zoneHint } from '../../../ui';

interface LectureTime {
  day: string;
  starts: string;
  ends: string;
  room: string;
}

export function LectureTimeFields<Values extends LectureTime>({ form }: { form: FormState<Values> }) {
  const named = (name: keyof LectureTime) => ({ form, name: name as Path<Values> });
  return (
    <>
      <TextField {...named('day')} type="date" label="Day" />
      <FieldPairs>
        <TextField {...named('starts')} type="time" label="From" hint={zoneHint()} />
        <TextField {...named('ends')} type="time" label="To" />
      </FieldPairs>
      <TextField {...named('room')} label="Room" hint="Optional." />
    </>
  );
}
