import { Form, type FormState, Row, SubmitButton, useForm } from '@haazir/shell/ui';
import type { ReactNode } from 'react';
import type { SheetImportState } from './use-sheet-import';

interface Props<Options extends Record<string, string>> {
  defaults: Options;
  state: Pick<SheetImportState<never>, 'type' | 'reread'>;
  children: (form: FormState<Options>) => ReactNode;
}

/** Further choices about how to read a sheet. */
export function ImportOptions<Options extends Record<string, string>>({
  defaults,
  state,
  children,
}: Props<Options>) {
  const form = useForm({
    defaults,
    check: () => [],
    submit: (options) => Promise.resolve(state.reread(options)),
    fallback: 'Failed to read the rows. Please try again.',
  });
  return (
    <div onChange={() => state.type(form.fields.getValues())}>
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
