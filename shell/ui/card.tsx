import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './card.module.css';

interface Props {
  title?: ReactNode;
  actions?: ReactNode;
  /** The content, a table or a list, runs to the card's edges. */
  flush?: boolean;
  footer?: ReactNode;
  children: ReactNode;
}

export function Card({ title, actions, flush, footer, children }: Props) {
  return (
    <section className={clsx(styles.card, flush && styles.flush)}>
      {title && (
        <div className={styles.head}>
          <h2>{title}</h2>
          {actions}
        </div>
      )}
      <div className={styles.body}>{children}</div>
      {footer && <div className={styles.foot}>{footer}</div>}
    </section>
  );
}

export function CardGrid({ children }: { children: ReactNode }) {
  return <div className={styles.grid}>{children}</div>;
}
