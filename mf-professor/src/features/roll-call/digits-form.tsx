import { Form, SubmitButton, TextField, useForm } from '@haazir/shell/ui';
import type { FocusEvent } from 'react';
import { matchLastDigits } from './last-digits';
import type { Roll } from './roll';
import styles from './roll-call.module.css';

export function DigitsForm({ roll }: { roll: Roll }) {
  const form = useForm({
    defaults: { digits: '' },
    check({ digits }) {
      const { doubts } = matchLastDigits(digits, roll.students);
      return doubts.length > 0 ? [{ field: 'digits', message: doubts.join(' ') }] : [];
    },
    submit({ digits }): Promise<void> {
      roll.set(matchLastDigits(digits, roll.students).ids, 'absent');
      return Promise.resolve(form.fields.setValue('digits', ''));
    },
    fallback: 'Failed to read the numbers. Please try again.',
  });
  // Numbers that are typed and left, as for Save Roll, count too.
  function onBlur(event: FocusEvent) {
    const { ids, doubts } = matchLastDigits(form.fields.getValues('digits'), roll.students);
    if (ids.length > 0 && doubts.length === 0) form.onSubmit(event);
    else if (ids.length > 0) roll.set(ids, 'absent');
  }
  return (
    <Form form={form}>
      <div className={styles.digits} onBlur={onBlur}>
        <TextField
          form={form}
          name="digits"
          label="Absentees' last digits"
          inputMode="decimal"
          placeholder="7 19 42"
          autoFocus
        />
        <SubmitButton form={form} variant="secondary">
          Mark Absent
        </SubmitButton>
      </div>
    </Form>
  );
}
