import { HOME_PATHS, OFFICE_PATH, type RemoteName } from '@haazir/schema';
import { Suspense, useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { Navigate, useLocation } from 'react-router';
import { graphql } from '../../generated';
import { type Host, lazyPage, usePageQuery } from '../../sdk';
import { Loaded, Loading } from '../../ui';
import { useConnection } from '../api/connection';
import { type Login, readLogin } from '../auth/stored-login';
import { keepLogin } from '../auth/keep-login';
import { hasOffice, useLogin, useLogOut } from '../auth/use-login';
import { useNotify } from '../notifications/notifications';
import { WaitingPage } from '../pages/waiting-page';
import { keepForOffline } from '../service-worker/register';
import { RemoteFailure } from './remote-failure';
import { REMOTES } from './remote-files';
import { useRemote } from './use-remote';

const FirstFactorPage = lazyPage(
  () => import(/* webpackChunkName: 'account' */ '../pages/first-factor-page'),
  'FirstFactorPage',
);
const WatchDuties = lazyPage(() => import('./watch-duties'), 'WatchDuties');

const VIEWER = graphql(`
  query Viewer($isProfessor: Boolean!) {
    viewerCan @include(if: $isProfessor)
    viewerMustAddSecondFactor
    inbox {
      ...Inbox
    }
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

  // Once open, the set-up stays until it is done with: a read in between must not take the recovery codes off the screen.
  const mustAddFactor =
    viewer.data?.viewerMustAddSecondFactor === true && (inOffice === true || user.role === 'college_admin');
  const [isSettingUp, setSettingUp] = useState(false);
  if (mustAddFactor && !isSettingUp) setSettingUp(true);

  const { pathname } = useLocation();
  if (isSettingUp) return <FirstFactorPage />;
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
      {inOffice && (
        <Suspense>
          <WatchDuties />
        </Suspense>
      )}
      <Remote name={name} host={host} />
    </ErrorBoundary>
  );
}

/** The signed-in role's remote. It sits behind that role's guard, so nobody downloads another role's code. */
export function RolePages({ inOffice }: { inOffice?: boolean }) {
  const login = useLogin();
  return login && <PagesOf login={login} inOffice={inOffice} />;
}
