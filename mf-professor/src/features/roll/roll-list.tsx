import { DOUBT_LABELS, LEAVE_KINDS, type MarkStatus, OUTCOME_NAMES, TEXT_LIMITS } from '@haazir/schema';
import type { MarkChoice } from '@haazir/shell/staff';
import {
  Badge,
  Button,
  Card,
  Check,
  formatTime,
  matchesStudent,
  Muted,
  Row,
  RowList,
  SearchBox,
  StudentLink,
  Titled,
  useSelection,
  useUrlParam,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { RollEntryFragment } from '../../../generated/graphql';
import { BulkMarkDialog, needsAsking } from './bulk-mark-dialog';
import styles from './roll.module.css';
import { StatusButtons } from './status-buttons';
import type { SetMarks } from './use-set-marks';

graphql(`
  fragment RollEntry on RollEntry {
    student {
      id
      name
      email
      rollNumber
    }
    mark {
      status
      attended
      method
      markedAt
      sharedDevice
    }
    outcome
    doubt
    isHeld
  }
`);

const VIEWS: [id: string, label: string, keeps: (entry: RollEntryFragment) => boolean][] = [
  ['', 'All', () => true],
  ['in', 'In', ({ mark }) => mark?.attended === true],
  ['missing', 'Missing', ({ mark }) => !mark?.attended],
  ['flagged', 'Flagged', ({ mark, doubt }) => mark?.sharedDevice === true || Boolean(doubt)],
];

const METHODS = { qr: 'Scanned', code: 'Typed', hand: 'Set by hand' };

export function RollEntryTitle({
  entry: { student, mark, outcome, doubt, isHeld },
  uncounted,
}: {
  entry: RollEntryFragment;
  uncounted?: boolean;
}) {
  const leave = LEAVE_KINDS.find((kind) => kind === outcome);
  return (
    <Titled
      title={
        <>
          <StudentLink student={student} />{' '}
          {mark?.sharedDevice && <Badge tone="caution">Shared device</Badge>}{' '}
          {doubt && <Badge tone="caution">{DOUBT_LABELS[doubt]}</Badge>}{' '}
          {leave && <Badge tone="accent">{OUTCOME_NAMES[leave][1]}</Badge>}
          {uncounted && <Badge>Not counted</Badge>}
        </>
      }
    >
      {student.rollNumber ?? student.email} ·{' '}
      {mark
        ? `${METHODS[mark.method]} at ${formatTime(mark.markedAt)}`
        : isHeld
          ? 'Held until you mark them'
          : outcome === 'absent'
            ? 'Not marked, so absent'
            : 'Not marked'}
    </Titled>
  );
}

export function RollList({
  entries,
  setMarks,
  locked,
  reloading,
}: {
  entries: RollEntryFragment[];
  setMarks: SetMarks;
  locked: boolean;
  reloading: boolean;
}) {
  const [asked, setAsked] = useState<MarkStatus>();
  const [search, setSearch] = useUrlParam('search');
  const [view, setView] = useUrlParam('show');
  const [reason, setReason] = useState('');
  const isHeld = entries.some(({ outcome }) => outcome);
  const keeps = VIEWS.find(([id]) => id === view)?.[2];
  const shown = entries.filter((entry) => (keeps?.(entry) ?? true) && matchesStudent(search, entry.student));
  // Only who is on screen is ever changed: someone selected under Missing, who then scans, drops out.
  const selection = useSelection(shown.map(({ student }) => student.id));
  // A reason belongs to one change. Left in place, it would be recorded against the next student too.
  const change = (ids: string[], choice: MarkChoice) =>
    setMarks(ids, choice, reason).then(() => setReason(''));
  const selected = shown.filter(({ student }) => selection.has(student.id));
  const chooseForSelected = (choice: MarkChoice) =>
    choice !== 'clear' && needsAsking(selected, choice)
      ? Promise.resolve(setAsked(choice))
      : change(selection.ids, choice).then(selection.clear);

  return (
    <>
      <Row justify="between">
        <div className={styles.views}>
          {VIEWS.map(([id, label, test]) => (
            <Button key={id} aria-pressed={id === view} onClick={() => setView(id)}>
              {label} {entries.filter(test).length}
            </Button>
          ))}
        </div>
        <SearchBox label="Search students" value={search} onChange={setSearch} />
      </Row>
      <Card flush>
        <div className={styles.tools}>
          <Check checked={selection.all} onChange={selection.toggleAll}>
            {selection.ids.length > 0 ? `${selection.ids.length} selected` : 'Select all'}
          </Check>
          <label className={styles.reason}>
            Reason
            <input
              placeholder="Optional"
              maxLength={TEXT_LIMITS.description}
              value={reason}
              onChange={({ target }) => setReason(target.value)}
            />
          </label>
          {selection.ids.length > 0 && (
            <StatusButtons
              label="Mark the selected students"
              clearable={selected.some(({ mark }) => mark?.method === 'hand')}
              disabled={locked}
              onChoose={chooseForSelected}
            />
          )}
        </div>
        <RowList>
          {shown.map((entry) => (
            <li key={entry.student.id} className={styles.entry}>
              <Check
                checked={selection.has(entry.student.id)}
                onChange={() => selection.toggle(entry.student.id)}
              >
                <RollEntryTitle entry={entry} uncounted={isHeld && !entry.outcome} />
              </Check>
              <StatusButtons
                label={`Mark ${entry.student.name}`}
                current={entry.mark?.status}
                clearable={entry.mark?.method === 'hand'}
                reloading={reloading}
                disabled={locked}
                onChoose={(choice) => change([entry.student.id], choice)}
              />
            </li>
          ))}
          {shown.length === 0 && (
            <li>
              <Muted>Nobody here.</Muted>
            </li>
          )}
        </RowList>
      </Card>
      {asked && (
        <BulkMarkDialog
          selected={selected}
          status={asked}
          onConfirm={(ids) => change(ids, asked).then(selection.clear)}
          onClose={() => setAsked(undefined)}
        />
      )}
    </>
  );
}
