import { type DemoAccount, demoLabel } from '@haazir/schema';
import styles from './demo-bar.module.css';

/** The address that signs in as this account, on the origin that is kept for it. */
export function entranceOf({ port, role, duty }: DemoAccount): string {
  return `${location.protocol}//${location.hostname}:${port}/login?demo=${duty ?? role}`;
}

export function DemoBar({ accounts }: { accounts: DemoAccount[] }) {
  return (
    <aside className={styles.bar} aria-label="Demo">
      Sample data. Open as
      {accounts.map((account) => (
        <a key={account.email} href={entranceOf(account)} target="_blank" rel="noreferrer">
          {demoLabel(account)}
        </a>
      ))}
    </aside>
  );
}
