import { OUTCOME_NAMES, STANDING_LABELS } from '@haazir/schema';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Lock } from 'lucide-react';
import { type KeyboardEvent, memo, type MouseEvent, useCallback, useMemo, useState } from 'react';
import { formatDateTime, formatShortDate, StudentLink } from '../../../ui';
import type { RegisterColumnFragment, RegisterRowFragment } from '../../generated/graphql';
import styles from './register-grid.module.css';

/** In pixels, as in the stylesheet. Only the rows in view, and a few around them, are drawn. */
const ROW_HEIGHT = 44;
/** Laying the table out takes longer than a frame, so rows are drawn in blocks. */
const ROWS_A_BLOCK = 8;

const topRowOf = ({ scrollTop }: HTMLElement) => Math.floor(scrollTop / ROW_HEIGHT);

/** It opens at the newest sessions, which are the ones that get corrected. */
function scrollToEnd(scroller: HTMLElement | null): void {
  if (scroller) scroller.scrollLeft = scroller.scrollWidth;
}

const MOVES: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface Props {
  columns: RegisterColumnFragment[];
  rows: RegisterRowFragment[];
  /** Without a row, the session's heading was chosen. */
  onChoose?: (column: RegisterColumnFragment, row?: RegisterRowFragment) => void;
}

const Line = memo(function Line({
  row: { student, outcomes, figures, departure },
  index,
  dates,
}: {
  row: RegisterRowFragment;
  index: number;
  dates: string[];
}) {
  return (
    <tr aria-rowindex={index + 2}>
      <th scope="row">
        <div>
          <StudentLink student={student} />
        </div>
        <small>{[student.rollNumber, departure && 'Former'].filter(Boolean).join(' · ')}</small>
      </th>
      {outcomes.map((outcome, column) => (
        <td key={column} className={outcome ? styles[outcome] : undefined}>
          <button
            type="button"
            tabIndex={-1}
            data-at={`${index} ${column}`}
            aria-label={`${student.name}, ${dates[column]}: ${outcome ? OUTCOME_NAMES[outcome][1] : 'Not counted'}`}
          >
            {outcome ? OUTCOME_NAMES[outcome][0] : '·'}
          </button>
        </td>
      ))}
      <td className={styles.figures}>
        <div>
          {figures.percentage}%{' '}
          {figures.standing !== 'meets' && (
            <span className={styles.short}>{STANDING_LABELS[figures.standing]}</span>
          )}
        </div>
        <small>
          {figures.attendedSessions}/{figures.totalSessions}
        </small>
      </td>
    </tr>
  );
});

function positionOf(target: EventTarget): [number, number] | undefined {
  const [row, column] = (target as HTMLElement).closest('button')?.dataset.at?.split(' ').map(Number) ?? [];
  return row === undefined || column === undefined ? undefined : [row, column];
}

/** One stop for the Tab key. The arrow keys move between its cells. */
export function RegisterGrid({ columns, rows, onChoose }: Props) {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const attach = useCallback((element: HTMLElement | null) => {
    scrollToEnd(element);
    setScroller(element);
  }, []);
  const blocks = useVirtualizer({
    count: Math.ceil(rows.length / ROWS_A_BLOCK),
    estimateSize: () => ROWS_A_BLOCK * ROW_HEIGHT,
    getScrollElement: () => scroller,
    overscan: 1,
    // Rows from the first render on, since they widen the table that is then scrolled to its end.
    initialRect: { width: 0, height: innerHeight },
  }).getVirtualItems();
  const dates = useMemo(
    () => columns.map(({ session }) => formatDateTime(session.lectureStart ?? session.startTime)),
    [columns],
  );
  const first = (blocks[0]?.index ?? 0) * ROWS_A_BLOCK;
  const drawn = rows.slice(first, first + blocks.length * ROWS_A_BLOCK);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const move = MOVES[event.key];
    if (!move) return;
    const from = positionOf(event.target);
    const to = from
      ? `${from[0] + move[0]} ${from[1] + move[1]}`
      : `${topRowOf(event.currentTarget)} ${columns.length - 1}`;
    event.currentTarget.querySelector<HTMLElement>(`[data-at="${to}"]`)?.focus();
    event.preventDefault();
  }

  function onClick({ target }: MouseEvent) {
    const [row = -1, column = -1] = positionOf(target) ?? [];
    const chosen = columns[column];
    if (chosen) onChoose?.(chosen, rows[row]);
  }

  return (
    <div
      ref={attach}
      className={styles.scroller}
      role="region"
      aria-label="Register. Use the arrow keys to move between cells."
      tabIndex={0}
      onKeyDown={onKeyDown}
      onClick={onClick}
    >
      <table aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            <th scope="col">Student</th>
            {columns.map(({ session: { id, startTime, periods, locked } }, index) => (
              <th key={id} scope="col">
                <button type="button" tabIndex={-1} data-at={`-1 ${index}`} title={dates[index]}>
                  {formatShortDate(startTime)}
                  <span>
                    {periods > 1 && `×${periods}`}
                    {locked && <Lock size={10} role="img" aria-label="Locked" />}
                  </span>
                </button>
              </th>
            ))}
            <th scope="col" className={styles.figures}>
              In all
            </th>
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: first * ROW_HEIGHT }} />
          {drawn.map((row, offset) => (
            <Line key={row.student.id} row={row} index={first + offset} dates={dates} />
          ))}
          <tr aria-hidden style={{ height: (rows.length - first - drawn.length) * ROW_HEIGHT }} />
        </tbody>
      </table>
    </div>
  );
}
