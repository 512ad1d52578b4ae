import { type FormState, TextField } from '../../ui';

interface Values {
  password: string;
  confirmPassword: string;
}

interface Props<Given extends Values> {
  form: FormState<Given>;
  label?: string;
  hint?: string;
}

/** A new password, typed twice. `confirmationProblems` checks the pair. */
export function NewPasswordFields<Given extends Values>({
  label = 'Password',
  hint = '6 characters or more.',
  ...props
}: Props<Given>) {
  const shared = {
    form: props.form as unknown as FormState<Values>,
    type: 'password',
    autoComplete: 'new-password',
  };
  return (
    <>
      <TextField {...shared} name="password" label={label} hint={hint} />
      <TextField {...shared} name="confirmPassword" label="Confirm Password" />
    </>
  );
}
