import { type MarkStatus, OUTCOME_NAMES } from '@haazir/schema';
import { Check, ConfirmDialog, Muted, plural, useSelection } from '@haazir/shell/ui';
import type { RollEntryFragment } from '../../../generated/graphql';
import { MARKS_FAILED } from './use-set-marks';

/** Whom a change to many marks at once would cost something: an excusal, leave, or their own check-in. */
function atRisk(selected: RollEntryFragment[], status: MarkStatus) {
  const away = selected.filter(
    ({ outcome }) => outcome && outcome !== status && !['present', 'late', 'absent'].includes(outcome),
  );
  const checkedIn = selected.filter(({ mark }) => status !== 'present' && mark && mark.method !== 'hand');
  return { away, checkedIn };
}

export function needsAsking(selected: RollEntryFragment[], status: MarkStatus): boolean {
  const { away, checkedIn } = atRisk(selected, status);
  return away.length > 0 || checkedIn.length > 1;
}

interface Props {
  selected: RollEntryFragment[];
  status: MarkStatus;
  onConfirm: (studentIds: string[]) => Promise<unknown>;
  onClose: () => void;
}

export function BulkMarkDialog({ selected, status, onConfirm, onClose }: Props) {
  const { away, checkedIn } = atRisk(selected, status);
  const named = useSelection(away.map(({ student }) => student.id));
  const ids = selected
    .filter((entry) => !away.includes(entry) || named.has(entry.student.id))
    .map(({ student }) => student.id);
  return (
    <ConfirmDialog
      title={checkedIn.length > 0 ? 'Replace Check-ins' : 'Excused or on Leave'}
      question={`Mark ${plural(ids.length, 'student')} ${status}?`}
      consequence={
        checkedIn.length > 0 &&
        `${checkedIn.length} of them checked in by themselves, and the roster will no longer show that.`
      }
      confirmLabel={`Mark ${OUTCOME_NAMES[status][1]}`}
      harmless={checkedIn.length === 0}
      fallback={MARKS_FAILED}
      onConfirm={async () => ids.length > 0 && onConfirm(ids)}
      onClose={onClose}
    >
      {away.length > 0 && (
        <div>
          <Muted>These stay as they are, unless you tick them:</Muted>
          {away.map(({ student: { id, name }, outcome }) => (
            <Check key={id} checked={named.has(id)} onChange={() => named.toggle(id)}>
              {name} ({outcome && OUTCOME_NAMES[outcome][1]})
            </Check>
          ))}
        </div>
      )}
    </ConfirmDialog>
  );
}
