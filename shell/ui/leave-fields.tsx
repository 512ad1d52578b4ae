import { LEAVE_KINDS, type LeaveKind, OUTCOME_NAMES } from '@haazir/schema';
import { SelectField, TextAreaField, TextField } from './fields';
import type { FormState } from './form';
import { fromLocalField, zoneHint } from './local-fields';
import { localDay } from './local-time';

export interface LeaveValues {
  kind: LeaveKind;
  startTime: string;
  endTime: string;
  details: string;
}

/** The whole of today. */
export function leaveDefaults(kind: LeaveKind, serverTime: string): LeaveValues {
  const today = localDay(serverTime);
  return { kind, startTime: `${today}T00:00`, endTime: `${today}T23:59`, details: '' };
}

export function leaveInputOf({ kind, startTime, endTime, details }: LeaveValues): LeaveValues {
  return { kind, details, startTime: fromLocalField(startTime), endTime: fromLocalField(endTime) };
}

export function LeaveFields<Values extends LeaveValues>(props: { form: FormState<Values> }) {
  const form = props.form as unknown as FormState<LeaveValues>;
  return (
    <>
      <SelectField form={form} name="kind" label="Kind">
        {LEAVE_KINDS.map((kind) => (
          <option key={kind} value={kind}>
            {OUTCOME_NAMES[kind][1]}
          </option>
        ))}
      </SelectField>
      <TextField form={form} name="startTime" label="From" type="datetime-local" />
      <TextField
        form={form}
        name="endTime"
        label="Until"
        type="datetime-local"
        hint={`${zoneHint()}. It covers every session that starts in between.`}
      />
      <TextAreaField form={form} name="details" label="Reason" rows={2} />
    </>
  );
}
