import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './badge.module.css';
import tones from './tones.module.css';

export type Tone = 'neutral' | 'accent' | 'good' | 'fair' | 'caution' | 'poor';

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) {
  return <span className={clsx(styles.badge, tones[tone])}>{children}</span>;
}
