import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './banner.module.css';
import tones from './tones.module.css';

const KINDS = {
  success: [CircleCheck, tones.good],
  error: [CircleAlert, tones.poor],
  warning: [TriangleAlert, tones.caution],
  info: [Info, tones.accent],
} as const;

interface Props {
  type: keyof typeof KINDS;
  children: ReactNode;
  action?: ReactNode;
}

export function Banner({ type, children, action }: Props) {
  const [Icon, tone] = KINDS[type];
  return (
    <div className={clsx(styles.banner, tone)} role={type === 'error' ? 'alert' : 'status'}>
      <div className={styles.message}>
        <Icon size={18} aria-hidden />
        <div>{children}</div>
      </div>
      {action}
    </div>
  );
}
