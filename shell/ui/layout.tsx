import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './layout.module.css';

interface Children {
  children: ReactNode;
}

/** Things one above another. */
export function Stack({ children, gap = 'normal' }: Children & { gap?: 'tight' | 'normal' | 'wide' }) {
  return <div className={clsx(styles.stack, styles[gap])}>{children}</div>;
}

/** Things side by side, wrapping when they must. */
export function Row({
  children,
  justify,
  align,
}: Children & { justify?: 'between' | 'end' | 'center'; align?: 'end' }) {
  return (
    <div className={clsx(styles.row, justify && styles[justify], align && styles.bottom)}>{children}</div>
  );
}

/** Short fields, two to a line. */
export function FieldPairs({ children }: Children) {
  return <div className={styles.pairs}>{children}</div>;
}

/** An item of a `RowList`: something that can be done, and its button. */
export function Option({ title, about, children }: Children & { title: ReactNode; about: ReactNode }) {
  return (
    <li>
      <Titled title={title}>{about}</Titled>
      {children}
    </li>
  );
}

/** Equal columns on a desk, and a stack on a phone. */
export function Columns({ children }: Children) {
  return <div className={styles.columns}>{children}</div>;
}

export function Muted({ children }: Children) {
  return <p className={styles.muted}>{children}</p>;
}

/** A name, with a quieter line under it. */
export function Titled({ title, children }: { title: ReactNode; children?: ReactNode }) {
  return (
    <div className={styles.titled}>
      <div className={styles.title}>{title}</div>
      {children && <div className={styles.muted}>{children}</div>}
    </div>
  );
}

/** Characters that someone will copy by eye. */
export function Code({ children, large }: Children & { large?: boolean }) {
  return <span className={clsx(styles.code, large && styles.large)}>{children}</span>;
}

export function VisuallyHidden({ children }: Children) {
  return <span className={styles.hidden}>{children}</span>;
}

export function Facts({ items }: { items: [label: string, value: ReactNode][] }) {
  return (
    <dl className={styles.facts}>
      {items.map(([label, value]) => (
        <div key={label}>
          <dt className={styles.muted}>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
