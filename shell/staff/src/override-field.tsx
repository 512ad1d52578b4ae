import { useState } from 'react';
import type { FieldValues, Path } from 'react-hook-form';
import { type FormState, TextField } from '../../ui';

interface Props<Values extends FieldValues> {
  form: FormState<Values>;
  name: Path<Values>;
  /** Shows it from the start. */
  shown?: boolean;
}

/** For an admin's form whose change may reach a locked day. It appears once the server has asked for a reason. */
export function OverrideField<Values extends FieldValues>({ form, name, shown = false }: Props<Values>) {
  const [asked, setAsked] = useState(false);
  if (!asked && form.errors[name]) setAsked(true);
  return (
    (shown || asked) && (
      <TextField
        form={form}
        name={name}
        autoFocus={!shown}
        label="Reason to Override"
        hint="Needed only for a locked day. It is kept in the audit trail."
      />
    )
  );
}
