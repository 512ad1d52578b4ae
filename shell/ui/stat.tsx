import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './stat.module.css';

export function StatGrid({ children }: { children: ReactNode }) {
  return <dl className={styles.grid}>{children}</dl>;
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
