import { MARK_STATUSES, type MarkStatus } from '@haazir/schema';
import { Spinner, useQuickAction } from '@haazir/shell/ui';
import styles from './roll.module.css';
import { MARKS_FAILED } from './use-set-marks';

const LABELS: Record<MarkStatus, string> = {
  present: 'Present',
  late: 'Late',
  absent: 'Absent',
  excused: 'Excused',
};

interface Props {
  label: string;
  current?: MarkStatus;
  onChoose: (status: MarkStatus) => Promise<unknown>;
}

export function StatusButtons({ label, current, onChoose }: Props) {
  const choose = useQuickAction(onChoose, MARKS_FAILED);
  return (
    <div className={styles.statuses} role="group" aria-label={label} aria-busy={choose.busy}>
      {MARK_STATUSES.map((status) => (
        <button
          key={status}
          type="button"
          className={styles[status]}
          aria-pressed={status === current}
          onClick={() => choose.run(status)}
        >
          {LABELS[status]}
        </button>
      ))}
      {choose.busy && <Spinner />}
    </div>
  );
}
