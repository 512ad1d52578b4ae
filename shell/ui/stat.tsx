import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './stat.module.css';

/** `inline` keeps the figures to one line, above a list that should come first. */
export function StatGrid({ inline, children }: { inline?: boolean; children: ReactNode }) {
  return <dl className={inline ? styles.inline : styles.grid}>{children}</dl>;
}

export function Stat({
  label,
  value,
  icon: Icon,
}: {
  label: string;
  value: string | number;
  icon: LucideIcon;
}) {
  return (
    <div className={styles.stat}>
      <dt>
        <Icon size={16} aria-hidden />
        {label}
      </dt>
      <dd className={typeof value === 'string' && value.length > 8 ? styles.words : styles.figure}>
        {value.toLocaleString('en-IN')}
      </dd>
    </div>
  );
}
