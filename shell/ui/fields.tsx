import { clsx } from 'clsx';
import { type ChangeEvent, type ComponentProps, type ReactNode, useId } from 'react';
import type { FieldValues, Path, PathValue } from 'react-hook-form';
import styles from './fields.module.css';
import type { FormState } from './form';

interface FieldProps<Values extends FieldValues> {
  form: FormState<Values>;
  name: Path<Values>;
  label: string;
  hint?: ReactNode;
  /** Rewrites what is typed, such as to keep only digits. */
  tidy?: (typed: string) => string;
  onEdit?: () => void;
}

type Native<Tag extends 'input' | 'select' | 'textarea'> = Omit<ComponentProps<Tag>, 'form' | 'name'>;

/** Ties a control to its form, its label and its messages, and passes the rest of the props through. */
function useField<Values extends FieldValues, Rest>(props: FieldProps<Values> & Rest) {
  const { form, name, label, hint, tidy, onEdit, ...rest } = props;
  const id = useId();
  const message = form.errors[name]?.message;
  const error = typeof message === 'string' ? message : undefined;
  function onChange({ target }: ChangeEvent<HTMLInputElement>) {
    if (tidy) form.fields.setValue(name, tidy(target.value) as PathValue<Values, Path<Values>>);
    if (error) form.fields.clearErrors(name);
    onEdit?.();
  }
  return {
    control: {
      ...rest,
      ...form.fields.register(name, { onChange }),
      id,
      'aria-invalid': error !== undefined,
      'aria-describedby': `${id}-notes`,
    },
    label: (
      <label className={styles.label} htmlFor={id}>
        {label}
      </label>
    ),
    notes: (
      <div id={`${id}-notes`} className={styles.notes}>
        {error && (
          <p className={styles.error} role="alert">
            {error}
          </p>
        )}
        {hint && <p>{hint}</p>}
      </div>
    ),
  };
}

export function TextField<Values extends FieldValues>({
  code,
  ...props
}: FieldProps<Values> & Native<'input'> & { code?: boolean }) {
  const { control, label, notes } = useField(props);
  return (
    <div className={styles.field}>
      {label}
      <input className={clsx(styles.control, code && styles.code)} autoComplete="off" {...control} />
      {notes}
    </div>
  );
}

export function TextAreaField<Values extends FieldValues>(props: FieldProps<Values> & Native<'textarea'>) {
  const { control, label, notes } = useField(props);
  return (
    <div className={styles.field}>
      {label}
      <textarea className={styles.control} rows={3} {...control} />
      {notes}
    </div>
  );
}

export function SelectField<Values extends FieldValues>(props: FieldProps<Values> & Native<'select'>) {
  const { control, label, notes } = useField(props);
  return (
    <div className={styles.field}>
      {label}
      <select className={styles.control} {...control} />
      {notes}
    </div>
  );
}

export function CheckboxField<Values extends FieldValues>(props: FieldProps<Values>) {
  const { control, label, notes } = useField(props);
  return (
    <div className={styles.checkbox}>
      <input type="checkbox" {...control} />
      {label}
      {notes}
    </div>
  );
}
