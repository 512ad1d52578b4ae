import { formatDay, lockInput } from '@haazir/schema';
import { useCan, useHost } from '@haazir/shell/sdk';
import {
  Badge,
  Card,
  CheckboxField,
  checkWith,
  Form,
  Muted,
  Row,
  SubmitButton,
  TextField,
  useForm,
  useFormValue,
} from '@haazir/shell/ui';
import { Lock } from 'lucide-react';
import { useState } from 'react';

interface Props {
  lockedThrough: string | null;
  save: (change: { through: string; reason: string }) => Promise<unknown>;
}

export function LockForm({ lockedThrough, save }: Props) {
  const { notify } = useHost();
  const mayUndo = useCan()('overrideLock');

  const form = useForm({
    defaults: { through: lockedThrough ?? '', reason: '', isSure: false },
    check(values) {
      if (!mayUndo && values.through < (lockedThrough ?? ''))
        return [{ field: 'through', message: 'Only an admin can move the lock back' }];
      if (!mayUndo && !values.isSure) return [{ field: 'isSure', message: 'Tick this to lock' }];
      return checkWith(lockInput)(values);
    },
    follows: true,
    async submit(values, changed) {
      if (!changed.includes('through'))
        return notify({ type: 'info', message: 'The day is unchanged, so there was nothing to save.' });
      await save({ through: values.through, reason: values.reason });
      notify({ type: 'success', message: values.through ? 'Attendance is locked.' : 'Nothing is locked.' });
    },
    fallback: 'Failed to save the lock. Please try again.',
  });
  // Another admin may have moved the lock on since this page was read.
  const [asked, setAsked] = useState(false);
  if (!asked && form.errors.reason) setAsked(true);
  const movesBack = useFormValue(form, 'through') < (lockedThrough ?? '') || asked;

  return (
    <Card
      title="Lock"
      actions={
        <Badge tone={lockedThrough ? 'accent' : 'neutral'}>
          {lockedThrough ? `Through ${formatDay(lockedThrough)}` : 'Nothing is locked'}
        </Badge>
      }
    >
      <Form form={form}>
        <Muted>Nothing changes a locked day's figures, except an admin who gives a reason.</Muted>
        <TextField
          form={form}
          name="through"
          type="date"
          label="Lock Through"
          hint="A day that has passed."
        />
        {mayUndo && movesBack && <TextField form={form} name="reason" label="Reason to Move It Back" />}
        {!mayUndo && (
          <CheckboxField
            form={form}
            name="isSure"
            label="Leave and corrections for those days are settled"
            hint="Any that still wait will need an admin, and so will moving the lock back."
          />
        )}
        <Row>
          <SubmitButton form={form} variant="secondary" icon={Lock}>
            Save Lock
          </SubmitButton>
        </Row>
      </Form>
    </Card>
  );
}
