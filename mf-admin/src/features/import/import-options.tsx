import { Form, type FormState, Row, SubmitButton, useForm } from '@haazir/shell/ui';
import { type ReactNode, useRef } from 'react';

interface Props<Options extends Record<string, string>> {
  defaults: Options;
  onApply: (options: Options) => void;
  children: (form: FormState<Options>) => ReactNode;
}

/** Further choices about how to read a sheet. Leaving a field applies it, so that Import never passes over what was typed. */
export function ImportOptions<Options extends Record<string, string>>({
  defaults,
  onApply,
  children,
}: Props<Options>) {
  const applied = useRef(JSON.stringify(defaults));
  function apply(options: Options) {
    applied.current = JSON.stringify(options);
    onApply(options);
  }
  const form = useForm({
    defaults,
    check: () => [],
    submit: (options) => Promise.resolve(apply(options)),
    fallback: 'Failed to read the rows. Please try again.',
  });
  function onBlur() {
    const typed = form.fields.getValues();
    if (JSON.stringify(typed) !== applied.current) apply(typed);
  }

  return (
    <div onBlur={onBlur}>
      <Form form={form}>
        {children(form)}
        <Row>
          <SubmitButton form={form} variant="secondary">
            Apply
          </SubmitButton>
        </Row>
      </Form>
    </div>
  );
}
