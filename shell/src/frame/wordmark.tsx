import { Link } from 'react-router';
import styles from './frame.module.css';

export function Wordmark({ to }: { to: string }) {
  return (
    <Link to={to} className={styles.wordmark}>
      <img src="/favicon.svg" alt="" width={26} height={26} />
      Haazir
    </Link>
  );
}
