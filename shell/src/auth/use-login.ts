import { useCallback, useSyncExternalStore } from 'react';
import { graphql } from '../../generated';
import type { HostUser } from '../../sdk/contract';
import { clearWaitingScan } from '../../sdk/waiting-scan';
import { useConfig } from '../config/config-context';
import { logOut } from './log-out';
import { type Login, readLogin, watchLogin } from './stored-login';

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

export function useLogOut(): () => void {
  const { gateway } = useConfig();
  return useCallback(() => {
    clearWaitingScan();
    logOut(gateway);
  }, [gateway]);
}
