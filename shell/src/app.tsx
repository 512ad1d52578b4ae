import { ApolloProvider } from '@apollo/client/react';
import { HOME_PATHS, OFFICE_PATH, ROLES, type WebConfig } from '@haazir/schema';
import { Suspense, useEffect, useMemo } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { Route, Routes, useMatch } from 'react-router';
import { lazyPage } from '../sdk';
import { Loading, NotFoundPage } from '../ui';
import { ConnectionContext, connectTo } from './api/connection';
import { RedirectHome, SignedIn, SignedOut } from './auth/guards';
import { keepRestorable } from './auth/restoring';
import { keepRevoking } from './auth/revocations';
import { useLogin } from './auth/use-login';
import { ConfigContext } from './config/config-context';
import { DemoBar } from './demo/demo-bar';
import { Frame } from './frame/frame';
import { Notifications } from './notifications/notifications';
import { StartFailure } from './pages/start-failure';
import { RolePages } from './remotes/role-pages';
import { useSending } from './unsent/use-sending';

const LandingPage = lazyPage(() => import('./pages/landing/landing-page'), 'LandingPage');
const LoginPage = lazyPage(
  () => import(/* webpackChunkName: 'signed-out' */ './pages/login-page'),
  'LoginPage',
);
const RegisterPage = lazyPage(
  () => import(/* webpackChunkName: 'signed-out' */ './pages/register-page'),
  'RegisterPage',
);
const AccountPage = lazyPage(
  () => import(/* webpackChunkName: 'account' */ './pages/account/account-page'),
  'AccountPage',
);
const NoticesPage = lazyPage(
  () => import(/* webpackChunkName: 'account' */ './pages/notices/notices-page'),
  'NoticesPage',
);
const UnsubscribePage = lazyPage(
  () => import(/* webpackChunkName: 'signed-out' */ './pages/unsubscribe-page'),
  'UnsubscribePage',
);
const ForgotPasswordPage = lazyPage(
  () => import(/* webpackChunkName: 'signed-out' */ './pages/forgot-password-page'),
  'ForgotPasswordPage',
);
const SetPasswordPage = lazyPage(
  () => import(/* webpackChunkName: 'signed-out' */ './pages/set-password-page'),
  'SetPasswordPage',
);

export function AppRoutes() {
  useSending();
  return (
    <Suspense fallback={<Loading />}>
      <Routes>
        <Route path="/" element={<LandingPage />} />
        <Route path="/dashboard" element={<RedirectHome />} />
        <Route element={<Frame />}>
          <Route element={<SignedOut />}>
            <Route path="/login" element={<LoginPage />} />
            <Route path="/register" element={<RegisterPage />} />
            <Route path="/forgot-password" element={<ForgotPasswordPage />} />
          </Route>
          <Route path="/set-password" element={<SetPasswordPage />} />
          <Route path="/unsubscribe" element={<UnsubscribePage />} />
          <Route element={<SignedIn />}>
            <Route path="/account" element={<AccountPage />} />
            <Route path="/notices" element={<NoticesPage />} />
          </Route>
          {ROLES.map((role) => (
            <Route key={role} element={<SignedIn role={role} />}>
              <Route path={`${HOME_PATHS[role]}/*`} element={<RolePages key={role} />} />
            </Route>
          ))}
          <Route element={<SignedIn role="professor" />}>
            <Route path={`${OFFICE_PATH}/*`} element={<RolePages key="office" inOffice />} />
          </Route>
          <Route path="*" element={<NotFoundPage home="/dashboard" />} />
        </Route>
      </Routes>
    </Suspense>
  );
}

export function App({ config }: { config: WebConfig }) {
  const login = useLogin();
  const token = login?.token;
  const inOffice = useMatch(`${OFFICE_PATH}/*`) !== null;
  const seat = login?.user.role === 'professor' && !inOffice ? 'teaching' : undefined;
  // A client and a cache for each login and seat, so that nothing of one person's is ever shown to the next.
  const connection = useMemo(() => connectTo(config.gateway, token, seat), [config.gateway, token, seat]);
  useEffect(() => connection.open(), [connection]);
  useEffect(() => keepRevoking(config.gateway), [config.gateway]);
  useEffect(() => void keepRestorable(config.gateway).catch(() => undefined), [config.gateway, token]);

  return (
    <ErrorBoundary FallbackComponent={StartFailure}>
      <ConfigContext value={config}>
        <ConnectionContext value={connection}>
          <ApolloProvider client={connection.client}>
            <Notifications>
              {config.demoAccounts && <DemoBar accounts={config.demoAccounts} />}
              <AppRoutes key={token} />
            </Notifications>
          </ApolloProvider>
        </ConnectionContext>
      </ConfigContext>
    </ErrorBoundary>
  );
}
