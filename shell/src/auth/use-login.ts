import { DEFAULT_ZONE } from '@haazir/schema';
import { useCallback, useSyncExternalStore } from 'react';
import { graphql } from '../../generated';
import type { LoginUserFragment } from '../../generated/graphql';
import { clearWaitingScan } from '../../sdk/waiting-scan';
import { useConfig } from '../config/config-context';
import { logOut } from './log-out';
import { type Login, readLogin, storeLogin, watchLogin } from './stored-login';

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
      timeZone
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
  const timeZone = college?.timeZone === DEFAULT_ZONE ? undefined : college?.timeZone;
  const login = {
    token,
    user: { id, name, email, role, collegeName: college?.name ?? null, confirmed, timeZone },
  };
  if (JSON.stringify(login) !== JSON.stringify(readLogin())) storeLogin(login);
}

export function useLogOut(): () => void {
  const { gateway } = useConfig();
  return useCallback(() => {
    clearWaitingScan();
    logOut(gateway);
  }, [gateway]);
}
