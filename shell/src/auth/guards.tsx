import { HOME_PATHS, type Role } from '@haazir/schema';
import { useEffect } from 'react';
import { Navigate, Outlet, useLocation } from 'react-router';
import { fingerprintOf } from '../../sdk/check-in';
import { CHECK_IN_PATH, readWaitingScan } from '../../sdk/waiting-scan';
import { Loading } from '../../ui';
import { returnAddress, type Wanted, wantedAddress } from './return-address';
import { isSigningOn } from './sign-on-return';
import { useLogin } from './use-login';

export function RedirectHome() {
  const login = useLogin();
  return <Navigate to={login ? HOME_PATHS[login.user.role] : '/login'} replace />;
}

/** These guards are for comfort. The server checks every call itself. */
export function SignedIn({ role }: { role?: Role }) {
  const login = useLogin();
  const { pathname, search, key } = useLocation();
  if (login && (!role || login.user.role === role)) return <Outlet />;
  // Only a link opened from outside is returned to: after a logout, the next person starts at their own home.
  return <Navigate to="/login" state={key === 'default' ? wantedAddress(pathname + search) : null} replace />;
}

/** The check-in page is a document of its own, outside the router. */
function FinishScan() {
  useEffect(() => location.replace(CHECK_IN_PATH), []);
  return <Loading />;
}

export function SignedOut() {
  const login = useLogin();
  const { state, search } = useLocation() as { state: Wanted | null; search: string };
  if (!login || isSigningOn(search, login.token)) return <Outlet />;
  const { id, role } = login.user;
  if (role === 'student' && readWaitingScan(id)?.expired === false) return <FinishScan />;
  const isTheirs = !state?.of || state.of === fingerprintOf(id);
  return <Navigate to={returnAddress(isTheirs && state?.next, role)} replace />;
}
