import type { MarkStatus } from '@haazir/schema';
import { Badge, Button, Card, Muted, useUrlParam } from '@haazir/shell/ui';
import { useEffect, useEffectEvent, useState } from 'react';
import { KEYS, LOOKS, type Roll } from './roll';
import styles from './roll-call.module.css';

/** One name at a time, in large type. Each answer moves on, and the last one ends the roll. */
export function OneByOne({ roll, onDone }: { roll: Roll; onDone: () => void }) {
  const { students } = roll;
  // The address follows, for a reload. It is too slow to lead a quick finger.
  const [param, setParam] = useUrlParam('at');
  const [position, setPosition] = useState(Math.max(Number.parseInt(param) || 1, 1) - 1);
  const index = Math.min(position, students.length - 1);
  const student = students[index];

  function goTo(next: number) {
    if (next === students.length) return onDone();
    setPosition(Math.max(next, 0));
    setParam(String(Math.max(next, 0) + 1));
  }
  function answer(status: MarkStatus) {
    roll.set([student?.id ?? ''], status);
    goTo(index + 1);
  }
  const onKeyDown = useEffectEvent(({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
    const status = KEYS[key.toLowerCase()];
    if (ctrlKey || metaKey || altKey || document.querySelector('dialog[open]')) return;
    if (status) answer(status);
    else if (key === 'ArrowRight' || key === 'ArrowLeft') goTo(index + (key === 'ArrowRight' ? 1 : -1));
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  if (!student) return null;
  const [label, tone] = LOOKS[roll.statusOf(student)];
  return (
    <>
      <Card>
        <div className={styles.caller} aria-live="polite" aria-atomic>
          <Muted>
            {index + 1} of {students.length}
          </Muted>
          <p className={styles.number}>{student.rollNumber}</p>
          <p className={styles.name}>{student.name}</p>
          <Badge tone={tone}>{label}</Badge>
        </div>
      </Card>
      <div className={styles.answers}>
        {(['absent', 'present', 'late', 'excused'] as const).map((status) => (
          <Button key={status} data-status={status} onClick={() => answer(status)}>
            {LOOKS[status][0]}
          </Button>
        ))}
        <Button variant="quiet" disabled={index === 0} onClick={() => goTo(index - 1)}>
          Previous
        </Button>
        <Button variant="quiet" onClick={() => goTo(index + 1)}>
          Next
        </Button>
      </div>
      <p className={styles.keys}>
        P, A, L or E marks a student and moves on. The arrow keys go back and forward.
      </p>
    </>
  );
}
