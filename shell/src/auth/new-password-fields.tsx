import { type FormState, TextField, useFormValue } from '../../ui';
import { PasswordStrength } from './password-strength';

interface Values {
  password: string;
  confirmPassword: string;
  name?: string;
  email?: string;
}

interface Props<Given extends Values> {
  form: FormState<Given>;
  label?: string;
  hint?: string;
}

/** A new password, typed twice. `confirmationProblems` checks the pair. */
export function NewPasswordFields<Given extends Values>({
  label = 'Password',
  hint = '6 characters or more. A college may ask more of its staff.',
  ...props
}: Props<Given>) {
  const shared = {
    form: props.form as unknown as FormState<Values>,
    type: 'password',
    autoComplete: 'new-password',
  };
  const password = useFormValue(shared.form, 'password');
  const { name = '', email = '' } = shared.form.fields.getValues();
  return (
    <>
      <TextField {...shared} name="password" label={label} hint={hint} />
      <PasswordStrength password={password} personal={`${name} ${email}`.split(/[\s@.]+/).filter(Boolean)} />
      <TextField {...shared} name="confirmPassword" label="Confirm Password" />
    </>
  );
}
