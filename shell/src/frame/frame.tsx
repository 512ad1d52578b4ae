import { HOME_PATHS, ROLE_LABELS } from '@haazir/schema';
import { type ReactNode, Suspense } from 'react';
import { Link, Outlet } from 'react-router';
import { Loading } from '../../ui';
import { useLogin } from '../auth/use-login';
import { UnsentBar } from '../unsent/unsent-bar';
import styles from './frame.module.css';
import { LogOutButton } from './log-out-button';
import { Wordmark } from './wordmark';

export function Header({ home, children }: { home: string; children: ReactNode }) {
  return (
    <header className={styles.header}>
      <a
        className={styles.skip}
        href="#main"
        onClick={(event) => {
          event.preventDefault();
          document.getElementById('main')?.focus();
        }}
      >
        Skip to content
      </a>
      <div className={styles.bar}>
        <Wordmark to={home} />
        {children}
      </div>
    </header>
  );
}

/** The header around every page but the landing page. It keeps working when a remote does not. */
export function Frame() {
  const user = useLogin()?.user;
  return (
    <>
      <Header home={user ? HOME_PATHS[user.role] : '/'}>
        {user && (
          <>
            <Link to="/account" className={styles.person} title="Your account">
              <span className={styles.name}>{user.name}</span>
              <span className={styles.role}>{ROLE_LABELS[user.role]}</span>
            </Link>
            <LogOutButton key={user.id} userId={user.id} />
          </>
        )}
      </Header>
      <UnsentBar />
      <Suspense fallback={<Loading />}>
        <Outlet />
      </Suspense>
    </>
  );
}
