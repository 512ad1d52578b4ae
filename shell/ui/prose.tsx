import type { ReactNode } from 'react';
import styles from './prose.module.css';

/** Text whose line breaks are kept. */
export function Prose({ children }: { children: ReactNode }) {
  return <span className={styles.prose}>{children}</span>;
}

/** A line that opens to show more. */
export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  return (
    <details className={styles.disclosure}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
