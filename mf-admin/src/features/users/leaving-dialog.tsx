import { datedInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { OverrideField } from '@haazir/shell/staff';
import { checkWith, formatDate, FormDialog, TextField, useForm } from '@haazir/shell/ui';
import { DEACTIVATE, REACTIVATE } from './bulk-actions';
import type { UserDialogProps } from './delete-user-dialog';

/** A student's leaving, or their return, on a day that has passed. */
export function LeavingDialog({ user: { id, name, status, leftAt }, onChange, onClose }: UserDialogProps) {
  const returns = status === 'deactivated' && leftAt !== null;
  const send = useCommand(returns ? REACTIVATE : DEACTIVATE);
  const form = useForm({
    defaults: { from: '', reason: '' },
    check: (values) =>
      values.from ? checkWith(datedInput)(values) : [{ field: 'from', message: 'The day is required' }],
    submit: (values) =>
      send({ filter: { ids: [id] }, ...values })
        .then(onChange)
        .then(onClose),
    fallback: 'Failed to change the account. Please try again.',
  });
  return (
    <FormDialog
      form={form}
      title={`${name} ${returns ? 'Is Back' : 'Has Left'}`}
      submitLabel={returns ? 'Reactivate' : 'Deactivate'}
      onClose={onClose}
    >
      <TextField
        form={form}
        name="from"
        type="date"
        label={returns ? 'First Day Back' : 'First Day Away'}
        hint={
          returns
            ? `Their sessions count again from this day. To undo a mistake, give the day they left, ${formatDate(leftAt)}.`
            : 'From this day they are off the rolls and out of the totals. Earlier registers keep them, and so does any session of this day that they attended.'
        }
      />
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}
