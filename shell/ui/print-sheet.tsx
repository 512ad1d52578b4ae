import type { ReactNode } from 'react';
import styles from './print-sheet.module.css';
import { clsx } from 'clsx';
import { Letterhead, type Stationery } from './letterhead';

interface Props {
  stationery?: Stationery | null;
  /** Either is upright. A letter has larger type, and no page number. */
  form?: 'list' | 'letter';
  title: string;
  /** Lines under the title: what it covers, and the rules. */
  about: string[];
  signatories: string[];
  /** A table. */
  children: ReactNode;
}

/** A table for paper. Each starts a page, and ends with room to sign. */
export function PrintSheet({ stationery, form, title, about, signatories, children }: Props) {
  return (
    <div className={clsx(styles.sheet, form && styles[form])} role="group" aria-label={title} tabIndex={0}>
      {stationery && <Letterhead stationery={stationery} />}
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
