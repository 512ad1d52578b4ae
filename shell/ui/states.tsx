import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PageQuery } from '../sdk/page-query';
import { Banner } from './banner';
import { Button } from './button';
import { Spinner } from './spinner';
import styles from './states.module.css';

export function Loading({ label = 'Loading...' }: { label?: string }) {
  return (
    <div className={styles.loading} role="status">
      <Spinner size={24} />
      {label}
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  /** The next step. */
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className={styles.empty}>
      <span className={styles.icon}>
        <Icon size={24} aria-hidden />
      </span>
      <p className={styles.title}>{title}</p>
      {children && <p className={styles.hint}>{children}</p>}
      {action && <div className={styles.action}>{action}</div>}
    </div>
  );
}

export function LoadFailure({ query, message }: { query: PageQuery<unknown>; message: string }) {
  if (!query.failed) return null;
  return (
    <Banner
      type="error"
      action={
        <Button busy={query.loading} onClick={query.reload}>
          Try Again
        </Button>
      }
    >
      {message}
    </Banner>
  );
}

interface LoadedProps<Data> {
  query: PageQuery<Data>;
  failure: string;
  loading?: string;
  /** Shown under the failure when nothing has ever loaded. */
  fallback?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** A query's three states. What has loaded stays on screen when a later reload fails. */
export function Loaded<Data>({ query, failure, loading, fallback, children }: LoadedProps<Data>) {
  return (
    <>
      <LoadFailure query={query} message={failure} />
      {query.outdated && query.loading && (
        <div className={styles.floating}>
          <Loading />
        </div>
      )}
      {query.data !== undefined ? (
        children(query.data)
      ) : query.failed ? (
        fallback
      ) : (
        <Loading label={loading} />
      )}
    </>
  );
}
