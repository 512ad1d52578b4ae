import { useApolloClient } from '@apollo/client/react';
import { useCallback, useSyncExternalStore } from 'react';
import { graphql } from '../../generated';
import type { LoginUserFragment } from '../../generated/graphql';
import { clearLogin, type Login, readLogin, storeLogin, watchLogin } from './stored-login';

graphql(`
  fragment LoginUser on User {
    id
    name
    email
    role
    confirmed
    college {
      id
      name
    }
  }
`);

const LOG_OUT = graphql(`
  mutation LogOut {
    accountLogOut {
      __typename
    }
  }
`);

export function useLogin(): Login | null {
  return useSyncExternalStore(watchLogin, readLogin);
}

/** Stores a login, unless it is the one already stored. */
export function keepLogin({
  token,
  user: { id, name, email, role, confirmed, college },
}: {
  token: string;
  user: LoginUserFragment;
}): void {
  const login = { token, user: { id, name, email, role, collegeName: college?.name ?? null, confirmed } };
  if (JSON.stringify(login) !== JSON.stringify(readLogin())) storeLogin(login);
}

/** Logs this browser out at once, and tells the server too if it can be reached. */
export function useLogOut(): () => void {
  const client = useApolloClient();
  return useCallback(() => {
    client
      .mutate({ mutation: LOG_OUT, context: { fetchOptions: { keepalive: true } } })
      .catch(() => undefined);
    clearLogin();
  }, [client]);
}
