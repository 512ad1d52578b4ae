import { HOME_PATHS, OFFICE_PATH, ROLE_LABELS } from '@haazir/schema';
import { ArrowLeftRight } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { Link, Outlet, useMatch } from 'react-router';
import { ButtonLink, Loading } from '../../ui';
import { hasOffice, useLogin } from '../auth/use-login';
import { UnsentBar } from '../unsent/unsent-bar';
import styles from './frame.module.css';
import { LogOutButton } from './log-out-button';
import { Wordmark } from './wordmark';
import { Bell } from './bell';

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
  const inOffice = useMatch(`${OFFICE_PATH}/*`) !== null;
  return (
    <>
      <Header home={inOffice ? OFFICE_PATH : user ? HOME_PATHS[user.role] : '/'}>
        {user && (
          <>
            <div id="frame-tools" className={styles.tools} />
            {hasOffice(user) && !user.isClerk && (
              <ButtonLink
                variant="quiet"
                icon={ArrowLeftRight}
                to={inOffice ? HOME_PATHS.professor : OFFICE_PATH}
              >
                <span className={styles.switch}>{inOffice ? 'Teaching' : 'Office'}</span>
              </ButtonLink>
            )}
            <Bell />
            <Link to="/account" className={styles.person} title="Your account">
              <span className={styles.name}>{user.name}</span>
              <span className={styles.role}>{user.isClerk ? 'Staff' : ROLE_LABELS[user.role]}</span>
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
