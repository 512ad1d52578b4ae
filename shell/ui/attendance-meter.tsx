import { classBand } from '@haazir/schema';
import { clsx } from 'clsx';
import styles from './attendance-meter.module.css';
import { Badge, type Tone } from './badge';
import tones from './tones.module.css';

interface Figures {
  attendedSessions: number;
  totalSessions: number;
  percentage: number;
}

interface Rating {
  label: string;
  tone: Tone;
}

const MIDDLE = { Fair: 'fair', Average: 'caution' } as const;

/** Admins' screens call the middle band Average, and everyone else's call it Fair. */
export function ratingOf(
  { totalSessions, percentage }: Figures,
  middle: keyof typeof MIDDLE = 'Fair',
): Rating {
  if (totalSessions === 0) return { label: 'No sessions yet', tone: 'neutral' };
  const band = classBand(percentage);
  if (band === 'middle') return { label: middle, tone: MIDDLE[middle] };
  return band === 'high' ? { label: 'Good', tone: 'good' } : { label: 'Poor', tone: 'poor' };
}

export function ProgressBar({ percentage, tone, label }: { percentage: number; tone: Tone; label: string }) {
  return (
    <div
      className={clsx(styles.track, tones[tone])}
      role="progressbar"
      aria-label={label}
      aria-valuenow={percentage}
    >
      <div className={styles.fill} style={{ width: `${percentage}%` }} />
    </div>
  );
}

/** A bar, the percentage and its word, on one line of a table. */
export function AttendanceMeter({ figures, middle }: { figures: Figures; middle?: keyof typeof MIDDLE }) {
  const { label, tone } = ratingOf(figures, middle);
  return (
    <div className={clsx(styles.meter, tones[tone])}>
      <ProgressBar percentage={figures.percentage} tone={tone} label="Attendance" />
      <span className={styles.figure}>
        <Badge tone={tone}>{figures.percentage}%</Badge>
      </span>
      <span className={styles.word}>{label}</span>
    </div>
  );
}
