import { type Problem, problemsOf } from '@haazir/schema';
import { type FormEventHandler, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import {
  type DefaultValues,
  type FieldErrors,
  type FieldValues,
  type Path,
  type PathValue,
  type UseFormReturn,
  useForm as useHookForm,
  useWatch,
} from 'react-hook-form';
import type * as z from 'zod';
import { failureMessage, Refusal, wentForApproval } from '../sdk/command';
import { Banner } from './banner';
import { Button, type ButtonProps } from './button';
import { Dialog, DialogActions } from './dialog';
import { Stack } from './layout';

/** Checks a form by the very rule that the server applies. */
export function checkWith(rule: z.ZodType): (values: unknown) => Problem[] {
  return (values) => {
    const { error } = rule.safeParse(values);
    return error ? problemsOf(error) : [];
  };
}

interface Options<Values> {
  defaults: Values;
  check: (values: Values) => Problem[];
  /** `changed` names the fields that the user has edited. An edit form saves only those, and so undoes nobody's change. */
  submit: (values: Values, changed: (keyof Values & string)[]) => Promise<unknown>;
  /** For a form that stays on screen: fields that the user has not edited follow `defaults`. */
  follows?: boolean;
  /** Shown when it fails and the server gave no words. */
  fallback: string;
}

export interface FormState<Values extends FieldValues> {
  fields: UseFormReturn<Values>;
  errors: FieldErrors<Values>;
  busy: boolean;
  onSubmit: FormEventHandler;
}

export function useForm<Values extends FieldValues>({
  defaults,
  check,
  submit,
  follows,
  fallback,
}: Options<Values>): FormState<Values> {
  const fields = useHookForm<Values>({
    defaultValues: defaults as DefaultValues<Values>,
    // A message goes when its field is edited, and comes back only on the next submit.
    reValidateMode: 'onSubmit',
    resolver(values) {
      const problems = check(values);
      if (problems.length === 0) return { values, errors: {} };
      const errors = Object.fromEntries(
        problems.map(({ field, message }) => [field ?? 'root', { type: 'rule', message }] as const),
      );
      return { values: {}, errors: errors as FieldErrors<Values> };
    },
  });

  // What each field held before the user edited it.
  const [unedited] = useState(() => new Map(Object.entries<unknown>(defaults)));
  const follow = useEffectEvent(() => {
    for (const [name, value] of Object.entries(defaults) as [
      Path<Values>,
      PathValue<Values, Path<Values>>,
    ][]) {
      if (fields.getValues(name) === unedited.get(name)) fields.setValue(name, value);
      unedited.set(name, value);
    }
  });
  const followed = follows && JSON.stringify(defaults);
  useEffect(() => {
    if (followed) follow();
  }, [followed]);

  async function send(values: Values) {
    try {
      await submit(
        values,
        Object.keys(values).filter((name) => values[name] !== unedited.get(name)),
      );
    } catch (error) {
      const problems =
        error instanceof Refusal
          ? error.userErrors
          : [{ field: null, message: failureMessage(error, fallback) }];
      for (const { field, message } of problems) {
        fields.setError(
          field && field in defaults ? (field as Path<Values>) : 'root',
          { message, type: wentForApproval(error) ? 'info' : 'error' },
          { shouldFocus: true },
        );
      }
    }
  }

  const { errors, isSubmitting: busy } = fields.formState;
  const onSubmit: FormEventHandler = (event) => {
    event.preventDefault();
    if (!busy) void fields.handleSubmit(send)(event);
  };
  return { fields, errors, busy, onSubmit };
}

export function useFormValue<Values extends FieldValues, Name extends Path<Values>>(
  { fields }: FormState<Values>,
  name: Name,
) {
  return useWatch({ control: fields.control, name });
}

interface Of<Values extends FieldValues> {
  form: FormState<Values>;
  children: ReactNode;
}

export function Form<Values extends FieldValues>({ form, children }: Of<Values>) {
  return (
    <form noValidate onSubmit={form.onSubmit}>
      <Stack>
        {form.errors.root && (
          <Banner type={form.errors.root.type === 'info' ? 'info' : 'error'}>
            {form.errors.root.message}
          </Banner>
        )}
        {children}
      </Stack>
    </form>
  );
}

export function SubmitButton<Values extends FieldValues>({
  form,
  ...rest
}: Of<Values> & Omit<ButtonProps, 'form'>) {
  return <Button type="submit" variant="primary" busy={form.busy} {...rest} />;
}

interface DialogProps {
  title: string;
  submitLabel: string;
  closeLabel?: string;
  wide?: boolean;
  onClose: () => void;
}

export function FormDialog<Values extends FieldValues>({
  form,
  title,
  submitLabel,
  closeLabel = 'Cancel',
  wide,
  onClose,
  children,
}: Of<Values> & DialogProps) {
  const wasPassedOn = form.errors.root?.type === 'info';
  return (
    <Dialog title={title} wide={wide} onClose={onClose}>
      <Form form={form}>
        {children}
        <DialogActions>
          <Button onClick={onClose}>{wasPassedOn ? 'Close' : closeLabel}</Button>
          {!wasPassedOn && <SubmitButton form={form}>{submitLabel}</SubmitButton>}
        </DialogActions>
      </Form>
    </Dialog>
  );
}
