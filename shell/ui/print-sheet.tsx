import type { ReactNode } from 'react';
import styles from './print-sheet.module.css';

interface Props {
  title: string;
  /** Lines under the title: what it covers, and the rules. */
  about: string[];
  signatories: string[];
  /** A table. */
  children: ReactNode;
}

/** A table for paper. Each starts a landscape page, and ends with room to sign. */
export function PrintSheet({ title, about, signatories, children }: Props) {
  return (
    <div className={styles.sheet} role="group" aria-label={title} tabIndex={0}>
      <h2>{title}</h2>
      {about.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {children}
      <div className={styles.signatures}>
        {signatories.map((who) => (
          <span key={who}>{who}</span>
        ))}
      </div>
    </div>
  );
}
