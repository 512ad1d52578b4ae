// Also used by the check-in page, so it must not import React.

import { DEFAULT_ZONE } from '@haazir/schema';
import type { LoginUserFragment } from '../../generated/graphql';
import { readLogin, storeLogin } from './stored-login';

export interface GivenLogin {
  token: string;
  user: LoginUserFragment;
  can?: string[];
}

/** Stores a login, unless it is the one already stored. */
export function keepLogin({
  token,
  user: { id, name, email, role, confirmed, teaching, college },
  can,
}: GivenLogin): void {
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
