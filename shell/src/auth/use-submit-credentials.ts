import { graphql } from '../../generated';
import { useCommand } from '../../sdk';
import { keepLogin } from './use-login';

const LOG_IN = graphql(`
  mutation LogIn($input: CredentialsInput!) {
    result: accountLogIn(input: $input) {
      token
      user {
        ...LoginUser
      }
    }
  }
`);

export const LOGIN_FAILED = 'Login failed. Please try again.';

export function useSubmitCredentials(): (credentials: { email: string; password: string }) => Promise<void> {
  const logIn = useCommand(LOG_IN);
  return async ({ email, password }) => keepLogin(await logIn({ input: { email, password } }));
}
