import { MAX_PERIODS } from '@haazir/schema';
import { Banner, Button, Choice, Dialog, DialogActions, Stack, useAction } from '@haazir/shell/ui';
import { useState } from 'react';
import { fullName, LOOKS, type Roll, type Shown } from './roll';
import styles from './roll-call.module.css';

const EXCEPTIONS: Shown[] = ['absent', 'late', 'excused', 'leave'];
const PERIODS = Array.from({ length: MAX_PERIODS }, (_, index) => [`${index + 1}`, `${index + 1}`] as const);

export function countsOf(roll: Roll): string {
  return (['present', ...EXCEPTIONS] as const)
    .map((status) => [roll.those(status).length, status] as const)
    .filter(([count, status]) => count > 0 || status === 'present' || status === 'absent')
    .map(([count, status]) => `${count} ${LOOKS[status][0].toLowerCase()}`)
    .join(', ');
}

/** Everyone who is not simply present, to be read out. */
export function Exceptions({ roll }: { roll: Roll }) {
  return EXCEPTIONS.map((status) => {
    const students = roll.those(status);
    return (
      students.length > 0 && (
        <div key={status} className={styles.exceptions}>
          <h3>
            {LOOKS[status][0]} ({students.length})
          </h3>
          <ul>
            {students.map((student) => (
              <li key={student.id}>{fullName(student)}</li>
            ))}
          </ul>
        </div>
      )
    );
  });
}

interface Props {
  roll: Roll;
  /** A lecture has its own. */
  asksPeriods: boolean;
  warning?: string;
  onSave: (periods: number) => Promise<void>;
  onClose: () => void;
}

export function ReadBackDialog({ roll, asksPeriods, warning, onSave, onClose }: Props) {
  const [periods, setPeriods] = useState('1');
  const save = useAction(
    () => onSave(Number(periods)),
    'This browser could not keep the roll. Free some space, or leave private browsing, and try again.',
  );
  return (
    <Dialog title={countsOf(roll)} onClose={onClose}>
      {warning && <Banner type="warning">{warning}</Banner>}
      <div className={styles.readBack} role="group" aria-label="To read back" tabIndex={0}>
        <Stack>
          {roll.those('present').length === roll.students.length ? (
            'Everyone is present.'
          ) : (
            <Exceptions roll={roll} />
          )}
        </Stack>
      </div>
      {asksPeriods && <Choice label="Periods" value={periods} options={PERIODS} onChange={setPeriods} />}
      {save.error && <Banner type="error">{save.error}</Banner>}
      <DialogActions>
        <Button onClick={onClose}>Go Back</Button>
        <Button variant="primary" ref={focusSoon} busy={save.busy} onClick={() => save.run()}>
          Confirm and Save
        </Button>
      </DialogActions>
    </Dialog>
  );
}

/** After the dialog has opened, which moves the focus to its first control. */
function focusSoon(button: HTMLButtonElement | null): void {
  queueMicrotask(() => button?.focus());
}
