import { formatDateTime } from '@haazir/shell/ui';
import { Check } from 'lucide-react';
import { graphql } from '../../../generated';
import type { ReceiptFragment } from '../../../generated/graphql';
import styles from './receipt.module.css';

graphql(`
  fragment Receipt on CheckIn {
    classId
    className
    subjectCode
    markedAt
    timeZone
    alreadyMarked
    late
  }
`);

export const MARKED = 'Attendance marked successfully!';

export function Receipt({ receipt }: { receipt: ReceiptFragment }) {
  return (
    <div className={styles.receipt} role="alert">
      <span className={styles.tick}>
        <Check size={64} strokeWidth={3} aria-hidden />
      </span>
      <h2>{MARKED}</h2>
      <p className={styles.subject}>
        {receipt.className} · {receipt.subjectCode}
      </p>
      <p>
        {receipt.alreadyMarked && 'Already marked on '}
        {formatDateTime(receipt.markedAt, receipt.timeZone)}
        {receipt.late && '. Late, which counts as present.'}
      </p>
    </div>
  );
}
