import type { FieldValues, Path } from 'react-hook-form';
import { type FormState, TextField } from '../..';

/** For an admin's form whose change may reach a locked day. */
export function OverrideField<Values extends FieldValues>(props: {
  form: FormState<Values>;
  name: Path<Values>;
}) {
  return (
    <TextField
      {...props}
      label="Reason to Override"
      hint="Needed only for a locked day. It is kept in the audit trail."
    />
  );
}
