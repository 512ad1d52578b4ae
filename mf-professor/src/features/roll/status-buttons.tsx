import { MARK_STATUSES, type MarkStatus, OUTCOME_NAMES } from '@haazir/schema';
import { failureMessage, useHost } from '@haazir/shell/sdk';
import { Spinner } from '@haazir/shell/ui';
import type { MarkChoice } from '@haazir/shell/staff';
import { useState } from 'react';
import styles from './roll.module.css';
import { MARKS_FAILED } from './use-set-marks';

interface Props {
  label: string;
  current?: MarkStatus;
  /** There is a mark made by hand to take back. */
  clearable: boolean;
  disabled?: boolean;
  /** `current` is being read again. */
  reloading?: boolean;
  onChoose: (choice: MarkChoice) => Promise<unknown>;
}

/** Every tap counts, even while the one before is being saved. The last shows as chosen until the roster has caught up. */
export function StatusButtons({ label, current, clearable, disabled, reloading, onChoose }: Props) {
  const { notify } = useHost();
  const [saving, setSaving] = useState(0);
  const [tapped, setTapped] = useState<MarkChoice>();
  if (tapped && saving === 0 && (!reloading || tapped === current)) setTapped(undefined);

  function choose(choice: MarkChoice) {
    if (choice === tapped) return;
    setTapped(choice);
    setSaving((count) => count + 1);
    onChoose(choice)
      .catch((error: unknown) => notify({ type: 'error', message: failureMessage(error, MARKS_FAILED) }))
      .finally(() => setSaving((count) => count - 1));
  }

  return (
    <div className={styles.statuses} role="group" aria-label={label} aria-busy={tapped !== undefined}>
      {MARK_STATUSES.map((status) => (
        <button
          key={status}
          type="button"
          className={styles[status]}
          aria-pressed={status === (tapped ?? current)}
          disabled={disabled}
          onClick={() => choose(status)}
        >
          {OUTCOME_NAMES[status][1]}
        </button>
      ))}
      <button
        type="button"
        title="Take back a mark made by hand. The student's own scan then counts."
        disabled={disabled || !clearable}
        onClick={() => choose('clear')}
      >
        Clear
      </button>
      {tapped && <Spinner />}
    </div>
  );
}
