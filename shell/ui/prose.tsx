import type { ReactNode } from 'react';
import styles from './prose.module.css';

/** Text whose line breaks are kept. */
export function Prose({ children }: { children: ReactNode }) {
  return <span className={styles.prose}>{children}</span>;
}

/** A line that opens to show more. */
export function Disclosure({
  summary,
  open,
  children,
}: {
  summary: ReactNode;
  open?: boolean;
  children: ReactNode;
}) {
  return (
    <details className={styles.disclosure} open={open}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
