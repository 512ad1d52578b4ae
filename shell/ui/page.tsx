import { clsx } from 'clsx';
import { ArrowLeft, Compass } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link, useLocation } from 'react-router';
import { ButtonLink } from './button';
import styles from './page.module.css';
import { EmptyState } from './states';

interface Props {
  /** The document's title, and the heading unless one is given. */
  title: string;
  heading?: ReactNode;
  subtitle?: ReactNode;
  back?: { to: string; label: string };
  actions?: ReactNode;
  narrow?: boolean;
  children: ReactNode;
}

export function Page({ title, heading = title, subtitle, back, actions, narrow, children }: Props) {
  const headingRef = useRef<HTMLHeadingElement>(null);
  const arrivedByLink = useRef(useLocation().key !== 'default');
  useEffect(() => {
    document.title = title;
  }, [title]);
  useEffect(() => {
    if (!arrivedByLink.current) return;
    document.documentElement.scrollTop = 0;
    // A field that has taken the focus is what the page is for.
    if (!headingRef.current?.closest('main')?.contains(document.activeElement))
      headingRef.current?.focus({ preventScroll: true });
  }, []);

  return (
    <main id="main" tabIndex={-1} className={clsx(styles.page, narrow && styles.narrow)}>
      <div>
        {back && (
          <Link className={styles.back} to={back.to}>
            <ArrowLeft size={16} aria-hidden />
            <span>{back.label}</span>
          </Link>
        )}
        <div className={styles.head}>
          <div className={styles.titles}>
            <h1 ref={headingRef} tabIndex={-1}>
              {heading}
            </h1>
            {subtitle && <div className={styles.subtitle}>{subtitle}</div>}
          </div>
          {actions && <div className={styles.actions}>{actions}</div>}
        </div>
      </div>
      {children}
    </main>
  );
}

export function NotFoundPage({ home }: { home: string }) {
  return (
    <Page title="Page not found" narrow>
      <EmptyState
        icon={Compass}
        title="There is nothing at this address"
        action={
          <ButtonLink variant="primary" to={home}>
            Go to the start
          </ButtonLink>
        }
      >
        The link may be old, or mistyped.
      </EmptyState>
    </Page>
  );
}
