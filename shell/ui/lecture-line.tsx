import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Titled } from './layout';
import styles from './lecture-line.module.css';
import { formatDateTime, formatShortDate, formatTime } from './local-time';

interface Props {
  lecture: {
    startTime: string;
    endTime: string;
    room: string | null;
    teacherName: string;
    covered: boolean;
    extra: boolean;
    movedFrom: string | null;
    cancelReason: string | null;
    class: { name: string; timeZone: string };
  };
  /** In place of its class's name. */
  title?: ReactNode;
  /** More to say of it. */
  note?: string | false | null;
  withDate?: boolean;
  isNow?: boolean;
  /** Its state, and what can be done about it. */
  children?: ReactNode;
}

/** An item of a `RowList`. */
export function LectureLine({ lecture, title, note, withDate, isNow, children }: Props) {
  const { startTime, endTime, room, teacherName, covered, extra, movedFrom, cancelReason } = lecture;
  const zone = lecture.class.timeZone;
  const facts = [
    room,
    note,
    covered && `Covered by ${teacherName}`,
    extra && 'Extra lecture',
    movedFrom && `Moved from ${formatDateTime(movedFrom, zone)}`,
    cancelReason,
  ];
  return (
    <li className={clsx(isNow && styles.now)}>
      <div className={styles.line}>
        <div className={styles.time}>
          <strong>{withDate ? formatShortDate(startTime, zone) : formatTime(startTime, zone)}</strong>
          {formatTime(withDate ? startTime : endTime, zone)}
        </div>
        <Titled title={title ?? lecture.class.name}>{facts.filter(Boolean).join(' · ')}</Titled>
      </div>
      {children}
    </li>
  );
}
