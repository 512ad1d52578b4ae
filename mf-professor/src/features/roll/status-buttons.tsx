import { MARK_STATUSES, type MarkStatus, OUTCOME_NAMES } from '@haazir/schema';
import { Spinner, useQuickAction } from '@haazir/shell/ui';
import styles from './roll.module.css';
import { MARKS_FAILED } from './use-set-marks';

interface Props {
  label: string;
  current?: MarkStatus;
  disabled?: boolean;
  onChoose: (status: MarkStatus) => Promise<unknown>;
}

export function StatusButtons({ label, current, disabled, onChoose }: Props) {
  const choose = useQuickAction(onChoose, MARKS_FAILED);
  return (
    <div className={styles.statuses} role="group" aria-label={label} aria-busy={choose.busy}>
      {MARK_STATUSES.map((status) => (
        <button
          key={status}
          type="button"
          className={styles[status]}
          aria-pressed={status === current}
          disabled={disabled}
          onClick={() => choose.run(status)}
        >
          {OUTCOME_NAMES[status][1]}
        </button>
      ))}
      {choose.busy && <Spinner />}
    </div>
  );
}
