import type { RemoteName } from '@haazir/schema';
import { useEffect, useMemo, useSyncExternalStore } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useLocation } from 'react-router';
import { graphql } from '../../generated';
import { type Host, usePageQuery } from '../../sdk';
import { Loading } from '../../ui';
import { useConnection } from '../api/connection';
import { type Login, readLogin } from '../auth/stored-login';
import { keepLogin, useLogin, useLogOut } from '../auth/use-login';
import { useNotify } from '../notifications/notifications';
import { WaitingPage } from '../pages/waiting-page';
import { keepForOffline } from '../service-worker/register';
import { RemoteFailure } from './remote-failure';
import { REMOTES } from './remote-files';
import { useRemote } from './use-remote';

const VIEWER = graphql(`
  query Viewer {
    viewer {
      ...LoginUser
    }
  }
`);

function Remote({ name, host }: { name: RemoteName; host: Host }) {
  const remote = useRemote(name);
  useEffect(() => {
    // An office has a network, and its pages are of no use without one.
    if (remote && name !== 'mf-admin') keepForOffline(name).catch(console.warn);
  }, [remote, name]);
  return remote ? <remote.Root host={host} /> : <Loading />;
}

function PagesOf({ login: { token, user } }: { login: Login }) {
  const connection = useConnection();
  const connected = useSyncExternalStore(connection.watch, connection.isConnected);
  const notify = useNotify();
  const logOut = useLogOut();
  const host = useMemo(
    () => ({ user, connected, notify, ...connection.files, logOut }),
    [user, connected, notify, connection, logOut],
  );

  // The stored user is a copy, which goes stale when an admin confirms the account or renames the college.
  const viewer = usePageQuery(VIEWER, {});
  const current = viewer.data?.viewer;
  useEffect(() => {
    if (current && readLogin()?.token === token) keepLogin({ token, user: current });
  }, [current, token]);

  const { pathname } = useLocation();
  const name = REMOTES[user.role];
  if (user.role === 'college_admin' && !user.confirmed)
    return <WaitingPage collegeName={user.collegeName} viewer={viewer} />;
  return (
    <ErrorBoundary FallbackComponent={RemoteFailure} resetKeys={[pathname]}>
      <Remote name={name} host={host} />
    </ErrorBoundary>
  );
}

/** The signed-in role's remote. It sits behind that role's guard, so nobody downloads another role's code. */
export function RolePages() {
  const login = useLogin();
  return login && <PagesOf login={login} />;
}
