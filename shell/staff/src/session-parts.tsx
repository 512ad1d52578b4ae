import { MAX_PERIODS } from '@haazir/schema';
import type { FieldValues, Path } from 'react-hook-form';
import { ConfirmDialog, type FormState, plural, SelectField } from '../../ui';

export function PeriodsField<Values extends FieldValues>(props: {
  form: FormState<Values>;
  name: Path<Values>;
}) {
  return (
    <SelectField
      {...props}
      label="Periods"
      hint="Where the college weighs by periods, a three-period lab counts three times."
    >
      {Array.from({ length: MAX_PERIODS }, (_, index) => (
        <option key={index}>{index + 1}</option>
      ))}
    </SelectField>
  );
}

export function DeleteSessionDialog({
  markCount,
  ...handlers
}: {
  markCount: number;
  onConfirm: (reason: string) => Promise<unknown>;
  onClose: () => void;
}) {
  return (
    <ConfirmDialog
      title="Delete Session"
      question="Are you sure you want to delete this session? This will also delete all attendance records for this session."
      consequence={`It has ${plural(markCount, 'attendance record')}.`}
      confirmLabel="Delete"
      fallback="Failed to delete session. Please try again."
      {...handlers}
    />
  );
}
