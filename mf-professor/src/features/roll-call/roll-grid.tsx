import type { MarkStatus } from '@haazir/schema';
import { Button, VisuallyHidden } from '@haazir/shell/ui';
import { type KeyboardEvent, useMemo, useState } from 'react';
import { shortLabels } from './last-digits';
import { fullName, KEYS, LOOKS, type Roll } from './roll';
import styles from './roll-call.module.css';

const TAPS: MarkStatus[] = ['absent', 'late', 'excused'];

/** With a keyboard at hand, the first key already marks the first student. */
function focusOnDesk(grid: HTMLElement | null): void {
  if (matchMedia('(pointer: fine)').matches && !document.activeElement?.matches('input'))
    grid?.querySelector('button')?.focus({ preventScroll: true });
}

export function RollGrid({ roll }: { roll: Roll }) {
  const { students } = roll;
  const [tap, setTap] = useState<MarkStatus>('absent');
  const [focused, setFocused] = useState(0);
  const labels = useMemo(() => shortLabels(students), [students]);
  const longest = Math.max(...[...labels.values()].map((label) => label.length));

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const { key, ctrlKey, metaKey, altKey, currentTarget: grid } = event;
    const cells = [...grid.querySelectorAll('button')];
    const across = cells.filter((cell) => cell.offsetTop === cells[0]?.offsetTop).length;
    const status = KEYS[key.toLowerCase()];
    const step = status ? 1 : { ArrowRight: 1, ArrowLeft: -1, ArrowDown: across, ArrowUp: -across }[key];
    if (!step || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    if (status) roll.set([students[focused]?.id ?? ''], status);
    cells[focused + step]?.focus();
  }

  return (
    <>
      <div className={styles.taps} role="group" aria-label="A tap marks">
        <span aria-hidden>A tap marks</span>
        {TAPS.map((status) => (
          <Button key={status} aria-pressed={tap === status} onClick={() => setTap(status)}>
            {LOOKS[status][0]}
          </Button>
        ))}
        <p className={styles.keys}>
          Arrow keys move, and Space taps. P, A, L or E marks a student and moves on. Ctrl+Enter saves.
        </p>
      </div>
      <div
        className={styles.grid}
        data-width={
          students.some(({ rollNumber }) => !rollNumber)
            ? 'names'
            : longest > 7
              ? 'wide'
              : longest > 5
                ? 'middle'
                : undefined
        }
        role="group"
        aria-label="Students"
        ref={focusOnDesk}
        onKeyDown={onKeyDown}
      >
        {students.map((student, index) => {
          const status = roll.statusOf(student);
          const isPresent = status === 'present';
          return (
            <button
              key={student.id}
              type="button"
              data-status={status}
              aria-pressed={!isPresent}
              title={fullName(student)}
              tabIndex={index === Math.min(focused, students.length - 1) ? 0 : -1}
              onFocus={() => setFocused(index)}
              onClick={() => roll.tap(student, tap)}
            >
              <VisuallyHidden>
                {fullName(student) + (isPresent ? '' : `, ${LOOKS[status][0].toLowerCase()}`)}
              </VisuallyHidden>
              <strong aria-hidden className={student.rollNumber ? undefined : styles.wholeName}>
                {labels.get(student.id)}
              </strong>
              <span aria-hidden>{isPresent ? student.rollNumber && student.name : LOOKS[status][0]}</span>
            </button>
          );
        })}
      </div>
    </>
  );
}
