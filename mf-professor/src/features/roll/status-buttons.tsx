import { MARK_STATUSES, type MarkStatus } from '@haazir/schema';
import { useHost } from '@haazir/shell/sdk';
import { Spinner, useAction } from '@haazir/shell/ui';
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
  const { notify } = useHost();
  const choose = useAction(onChoose, MARKS_FAILED, (message) => notify({ type: 'error', message }));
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
