import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { NavLink } from 'react-router';
import { Loading } from './states';
import styles from './workspace.module.css';

export interface NavItem {
  to: string;
  label: string;
  icon: LucideIcon;
  /** The role's main action, which stands out on a phone. */
  main?: boolean;
  /** A phone's bar has no room for it, so it must be linked from a page too. */
  deskOnly?: boolean;
}

interface Props {
  items: NavItem[];
  /** Its pages are long tables, which use all of a wide screen. */
  wide?: boolean;
  children: ReactNode;
}

/** A role's navigation around its pages: tabs on a desk, and a bottom bar on a phone. */
export function Workspace({ items, wide, children }: Props) {
  return (
    <>
      <nav className={styles.nav} aria-label="Main" data-wide={wide || undefined}>
        <div className={styles.items}>
          {items.map(({ to, label, icon: Icon, main, deskOnly }, index) => (
            <NavLink
              key={to}
              to={to}
              end={index === 0}
              className={clsx(styles.item, main && styles.main, deskOnly && styles.deskOnly)}
            >
              <span className={styles.icon}>
                <Icon size={18} aria-hidden />
              </span>
              {label}
            </NavLink>
          ))}
        </div>
      </nav>
      <Suspense fallback={<Loading />}>{children}</Suspense>
    </>
  );
}
