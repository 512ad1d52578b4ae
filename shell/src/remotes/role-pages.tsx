import { HOME_PATHS, OFFICE_PATH, type RemoteName } from '@haazir/schema';
import { useEffect, useMemo, useSyncExternalStore } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { Navigate, useLocation } from 'react-router';
import { graphql } from '../../generated';
import { type Host, useEvents, usePageQuery } from '../../sdk';
import { Loaded, Loading } from '../../ui';
import { useConnection } from '../api/connection';
import { type Login, readLogin } from '../auth/stored-login';
import { hasOffice, keepLogin, useLogin, useLogOut } from '../auth/use-login';
import { useNotify } from '../notifications/notifications';
import { WaitingPage } from '../pages/waiting-page';
import { keepForOffline } from '../service-worker/register';
import { RemoteFailure } from './remote-failure';
import { REMOTES } from './remote-files';
import { useRemote } from './use-remote';

const VIEWER = graphql(`
  query Viewer($isProfessor: Boolean!) {
    viewerCan @include(if: $isProfessor)
    viewer {
      ...LoginUser
    }
  }
`);

const DUTIES_MAY_HAVE_CHANGED = graphql(`
  subscription DutiesMayHaveChanged {
    classesChanged {
      noticedAt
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

/** A duty that ends closes the office at once. */
function WatchDuties({ onChange }: { onChange: () => void }) {
  useEvents(DUTIES_MAY_HAVE_CHANGED, {}, onChange);
  return null;
}

function PagesOf({ login: { token, user }, inOffice }: { login: Login; inOffice?: boolean }) {
  const connection = useConnection();
  const connected = useSyncExternalStore(connection.watch, connection.isConnected);
  const notify = useNotify();
  const logOut = useLogOut();
  const host = useMemo(
    () => ({ user, connected, notify, ...connection.files, logOut }),
    [user, connected, notify, connection, logOut],
  );

  // The stored user is a copy, which goes stale when an admin confirms the account or renames the college.
  const viewer = usePageQuery(VIEWER, { isProfessor: user.role === 'professor' });
  const current = viewer.data?.viewer;
  const can = viewer.data?.viewerCan;
  useEffect(() => {
    if (current && readLogin()?.token === token) keepLogin({ token, user: current, can });
  }, [current, can, token]);

  const { pathname } = useLocation();
  const name = REMOTES[inOffice ? 'college_admin' : user.role];
  if (inOffice && !hasOffice(user)) {
    // The stored user may be from before the duty was given.
    if (can && !can.includes('viewStudents')) return <Navigate to={HOME_PATHS.professor} replace />;
    return (
      <Loaded query={viewer} failure="Failed to load your account. Please try again.">
        {() => <Loading />}
      </Loaded>
    );
  }
  if (user.isClerk && hasOffice(user) && pathname === HOME_PATHS.professor)
    return <Navigate to={OFFICE_PATH} replace />;
  if (user.role === 'college_admin' && !user.confirmed)
    return <WaitingPage collegeName={user.collegeName} viewer={viewer} />;
  return (
    <ErrorBoundary FallbackComponent={RemoteFailure} resetKeys={[pathname]}>
      {inOffice && <WatchDuties onChange={viewer.reload} />}
      <Remote name={name} host={host} />
    </ErrorBoundary>
  );
}

/** The signed-in role's remote. It sits behind that role's guard, so nobody downloads another role's code. */
export function RolePages({ inOffice }: { inOffice?: boolean }) {
  const login = useLogin();
  return login && <PagesOf login={login} inOffice={inOffice} />;
}
