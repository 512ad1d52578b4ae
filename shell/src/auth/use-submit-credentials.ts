import { graphql } from '../../generated';
import { useCommand } from '../../sdk';
import { keepLogin } from './keep-login';
import type { Proof } from './second-step';

const LOG_IN = graphql(`
  mutation LogIn($input: CredentialsInput!, $code: String, $passkey: String) {
    result: accountLogIn(input: $input, code: $code, passkey: $passkey) {
      token
      user {
        ...LoginUser
      }
    }
  }
`);

export const LOGIN_FAILED = 'Login failed. Please try again.';

export function useSubmitCredentials(): (
  credentials: { email: string; password: string },
  proof?: Proof,
) => Promise<void> {
  const logIn = useCommand(LOG_IN);
  return async ({ email, password }, proof) =>
    keepLogin(await logIn({ input: { email, password }, ...proof }));
}
