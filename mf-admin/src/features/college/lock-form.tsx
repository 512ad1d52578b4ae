import { formatDay, lockInput } from '@haazir/schema';
import { useHost } from '@haazir/shell/sdk';
import {
  Badge,
  Card,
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

  const form = useForm({
    defaults: { through: lockedThrough ?? '', reason: '' },
    check: checkWith(lockInput),
    follows: true,
    async submit(values, changed) {
      if (!changed.includes('through'))
        return notify({ type: 'info', message: 'The day is unchanged, so there was nothing to save.' });
      await save(values);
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
        {movesBack && <TextField form={form} name="reason" label="Reason to Move It Back" />}
        <Row>
          <SubmitButton form={form} variant="secondary" icon={Lock}>
            Save Lock
          </SubmitButton>
        </Row>
      </Form>
    </Card>
  );
}
