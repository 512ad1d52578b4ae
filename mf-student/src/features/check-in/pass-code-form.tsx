import { PASS_CODE_LENGTH, passCodeInput } from '@haazir/schema';
import { MARK_FAILED } from '@haazir/shell/sdk';
import { Card, checkWith, Form, SubmitButton, TextField, useForm, useFormValue } from '@haazir/shell/ui';

const digitsOnly = (typed: string) => typed.replace(/\D/g, '').slice(0, PASS_CODE_LENGTH);

export function PassCodeForm({
  sending,
  onSubmit,
  onEdit,
}: {
  sending: boolean;
  onEdit: () => void;
  onSubmit: (passCode: string) => void;
}) {
  const form = useForm({
    defaults: { passCode: '' },
    check: checkWith(passCodeInput),
    submit: ({ passCode }) => Promise.resolve(onSubmit(passCode)),
    fallback: MARK_FAILED,
  });
  const complete = useFormValue(form, 'passCode').length === PASS_CODE_LENGTH;

  return (
    <Card>
      <Form form={form}>
        {/* No maxLength: it would cut a pasted "123 456" short before the space is taken out. */}
        <TextField
          form={form}
          name="passCode"
          label="Or enter 6-digit code"
          code
          inputMode="numeric"
          enterKeyHint="send"
          tidy={digitsOnly}
          onEdit={onEdit}
          hint="Ask your professor for the code shown with the QR."
          // With the button disabled, Enter would otherwise do nothing and say nothing.
          onKeyDown={(event) => event.key === 'Enter' && !complete && form.onSubmit(event)}
        />
        <SubmitButton form={form} wide disabled={!complete || sending}>
          Submit Code
        </SubmitButton>
      </Form>
    </Card>
  );
}
