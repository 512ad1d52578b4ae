import { DEFAULT_ZONE } from '@haazir/schema';
import { useCallback, useSyncExternalStore } from 'react';
import { graphql } from '../../generated';
import type { LoginUserFragment } from '../../generated/graphql';
import type { HostUser } from '../../sdk/contract';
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
    teaching
    college {
      id
      name
      timeZone
    }
  }
`);

/** Whether a professor holds a duty. Undefined until the server has said. */
export function hasOffice({ role, can }: HostUser): boolean | undefined {
  return role === 'professor' && can?.includes('viewStudents');
}

export function useLogin(): Login | null {
  return useSyncExternalStore(watchLogin, readLogin);
}

/** Stores a login, unless it is the one already stored. */
export function keepLogin({
  token,
  user: { id, name, email, role, confirmed, teaching, college },
  can,
}: {
  token: string;
  user: LoginUserFragment;
  can?: string[];
}): void {
  const timeZone = college?.timeZone === DEFAULT_ZONE ? undefined : college?.timeZone;
  const login = {
    token,
    user: {
      id,
      name,
      email,
      role,
      collegeName: college?.name ?? null,
      confirmed,
      timeZone,
      can,
      isClerk: teaching === false || undefined,
    },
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
