import { ChevronRight, type LucideIcon } from 'lucide-react';
import { Link } from 'react-router';
import { Titled } from './layout';
import styles from './quick-actions.module.css';

interface QuickAction {
  to: string;
  label: string;
  hint: string;
  icon: LucideIcon;
}

export function QuickActions({ actions }: { actions: QuickAction[] }) {
  return (
    <section className={styles.section}>
      <h2>Quick Actions</h2>
      <div className={styles.actions}>
        {actions.map(({ to, label, hint, icon: Icon }) => (
          <Link key={to} to={to} className={styles.action}>
            <Icon className={styles.icon} size={20} aria-hidden />
            <Titled title={label}>{hint}</Titled>
            <ChevronRight size={16} aria-hidden />
          </Link>
        ))}
      </div>
    </section>
  );
}
