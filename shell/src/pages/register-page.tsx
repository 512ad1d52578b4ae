import { type Problem, registerInput, type Role, ROLE_LABELS, ROLES } from '@haazir/schema';
import { useState } from 'react';
import { Link } from 'react-router';
import { graphql } from '../../generated';
import { readWaitingScan, useCommand, useWholeList } from '../../sdk';
import {
  Banner,
  Card,
  checkWith,
  Form,
  LoadFailure,
  Muted,
  Page,
  SelectField,
  SubmitButton,
  TextField,
  useForm,
  useFormValue,
} from '../../ui';
import { confirmationProblems } from '../auth/confirmed-password';
import { NewPasswordFields } from '../auth/new-password-fields';
import { keepLogin } from '../auth/keep-login';
import { UnfinishedScan } from './unfinished-scan';

const COLLEGES = graphql(`
  query Colleges($after: String) {
    colleges(first: 500, after: $after) {
      nodes {
        id
        name
        selfRegistration
      }
    }
  }
`);

const REGISTER = graphql(`
  mutation Register($input: RegistrationInput!) {
    result: accountRegister(input: $input) {
      token
      user {
        ...LoginUser
      }
    }
  }
`);

const DEFAULTS = {
  name: '',
  email: '',
  role: 'student' as Role,
  collegeName: '',
  collegeId: '',
  password: '',
  confirmPassword: '',
};

function check(values: typeof DEFAULTS): Problem[] {
  return [...checkWith(registerInput)(values), ...confirmationProblems(values)];
}

export function RegisterPage() {
  const colleges = useWholeList(COLLEGES, {}, (data) => data.colleges);
  const register = useCommand(REGISTER);
  // Someone who came by a class's QR is nearly always of that class's college. It is a choice before the list arrives.
  const [scanned] = useState(() => readWaitingScan()?.college);
  const known = colleges.data || !scanned ? colleges.nodes : [scanned];
  const choices = known.filter(({ selfRegistration }) => selfRegistration);
  const form = useForm({
    defaults: { ...DEFAULTS, collegeId: scanned?.selfRegistration ? scanned.id : '' },
    check,
    submit: async ({ name, email, password, role, collegeName, collegeId }) =>
      keepLogin(await register({ input: { name, email, password, role, collegeName, collegeId } })),
    fallback: 'Registration failed. Please try again.',
  });
  const isAdmin = useFormValue(form, 'role') === 'college_admin';

  function clearCollege() {
    form.fields.setValue('collegeName', '');
    form.fields.setValue('collegeId', '');
    form.fields.clearErrors(['collegeName', 'collegeId']);
  }

  return (
    <Page title="Register" subtitle="Create your Haazir account." narrow>
      <UnfinishedScan />
      {scanned?.selfRegistration === false && (
        <Banner type="info">
          {scanned.name} makes its own accounts. Ask its office for yours, and do not register here.
        </Banner>
      )}
      <Card>
        <Form form={form}>
          <TextField form={form} name="name" label="Full Name" autoComplete="name" />
          <TextField
            form={form}
            name="email"
            label="Email"
            type="email"
            autoComplete="username"
            autoCapitalize="none"
          />
          <SelectField form={form} name="role" label="Role" onEdit={clearCollege}>
            <option value="">Select a role</option>
            {ROLES.map((role) => (
              <option key={role} value={role}>
                {ROLE_LABELS[role]}
              </option>
            ))}
          </SelectField>
          {isAdmin ? (
            <TextField
              form={form}
              name="collegeName"
              label="College Name"
              autoComplete="organization"
              hint="If the college does not exist, it is created automatically. If it does, one of its admins must confirm you."
            />
          ) : (
            <SelectField
              form={form}
              name="collegeId"
              label="College"
              hint={`Optional, but you cannot change it later.${choices.length < known.length ? ' A college that is not listed makes its own accounts: ask its office.' : ''}`}
            >
              <option value="">No college</option>
              {choices.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </SelectField>
          )}
          {!isAdmin && <LoadFailure query={colleges} message="Failed to load the list of colleges." />}
          <NewPasswordFields form={form} />
          <SubmitButton form={form} wide>
            Create Account
          </SubmitButton>
        </Form>
      </Card>
      <Muted>
        Already have an account? <Link to="/login">Login</Link>
      </Muted>
    </Page>
  );
}
