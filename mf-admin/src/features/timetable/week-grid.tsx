import { formatBell, formatBells, formatDay, placementLabel } from '@haazir/schema';
import { Badge, VisuallyHidden } from '@haazir/shell/ui';
import { Plus } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { graphql } from '../../../generated';
import type { GridSlotFragment } from '../../../generated/graphql';
import { cellsFor, columnsFor, type Period, type Span } from './grid-cells';
import styles from './week-grid.module.css';

graphql(`
  fragment GridSlot on Slot {
    id
    day
    starts
    ends
    periods
    room
    bellsId
    firstDay
    lastDay
    clashes
    class {
      id
      name
      subjectName
      subjectCode
      department
      batch
      section
      group
      professor {
        id
        name
      }
    }
  }
`);

const STEPS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** To the next button in the row, or to the nearest in the row above or below. */
function moveFocus(event: KeyboardEvent<HTMLTableElement>) {
  const [[across, down] = [0, 0], from] = [STEPS[event.key], event.target as HTMLElement];
  const rows = [...event.currentTarget.querySelectorAll('tbody tr')].map((row) => [
    ...row.querySelectorAll('button'),
  ]);
  const at = rows.findIndex((row) => row.some((button) => button === from));
  if (at < 0 || across + down === 0) return;
  event.preventDefault();
  const [row, distance] = [
    rows[at + down] ?? [],
    (button: HTMLElement) => Math.abs(Number(button.dataset.column) - Number(from.dataset.column) - 0.1),
  ];
  (across
    ? row[row.findIndex((button) => button === from) + across]
    : row.sort((one, other) => distance(one) - distance(other))[0]
  )?.focus();
}

interface Props {
  caption: string;
  days: string[];
  periods: Period[];
  slots: GridSlotFragment[];
  /** What the grid is by, which no cell need repeat. */
  by: 'section' | 'professor' | 'room';
  /** Absent when the term is closed. */
  onAdd?: (day: string, span: Span) => void;
  onOpen: (slot: GridSlotFragment) => void;
}

function SlotText({ slot, by }: Pick<Props, 'by'> & { slot: GridSlotFragment }) {
  const { class: taught, room, lastDay, clashes } = slot;
  const facts = [
    by === 'section' ? taught.group && `Group ${taught.group}` : placementLabel(taught),
    by !== 'professor' && taught.professor.name,
    by !== 'room' && room,
    lastDay && `Until ${formatDay(lastDay)}`,
  ];
  return (
    <>
      <span className={styles.when}>
        {slot.day}, {formatBells(slot)}{' '}
      </span>
      <strong>{taught.subjectCode}</strong> <span>{taught.subjectName}</span>{' '}
      <small>{facts.filter(Boolean).join(' · ')}</small>
      {clashes.length > 0 && <Badge tone="caution">Clash</Badge>}
    </>
  );
}

/** Days by periods. It is one stop for Tab, and the arrow keys move within it. */
export function WeekGrid({ caption, days, periods, slots, by, onAdd, onOpen }: Props) {
  const columns = columnsFor(periods, slots);
  const rows = days.map((day) => ({
    day,
    cells: cellsFor(
      columns,
      slots.filter((slot) => slot.day === day),
    ),
  }));
  const [focused, setFocused] = useState<string>();
  // A cell's first button keeps its key when a slot is put there or taken away, and so keeps the focus.
  const keyOf = (day: string, { starts }: Span, nth = 0) => `${day} ${starts} ${nth}`;
  const isButton = ({ column, slots: own }: (typeof rows)[number]['cells'][number]) =>
    own.length > 0 || (onAdd && !column.period?.isBreak);
  const keys = rows.flatMap(({ day, cells }) =>
    cells
      .filter(isButton)
      .flatMap((cell) => [0, ...cell.slots.keys()].map((nth) => keyOf(day, cell.column, nth))),
  );
  const stop = keys.find((key) => key === focused) ?? keys[0];
  const roving = (key: string, column: number) => ({
    type: 'button' as const,
    tabIndex: key === stop ? 0 : -1,
    'data-column': column,
    onFocus: () => setFocused(key),
  });

  return (
    <div className={styles.sheet}>
      <table className={styles.grid} onKeyDown={moveFocus}>
        <caption>{caption}</caption>
        <thead>
          <tr>
            <th scope="col">
              <VisuallyHidden>Day</VisuallyHidden>
            </th>
            {columns.map(({ starts, ends, period }) => (
              <th key={starts} scope="col" className={period?.isBreak ? styles.pause : undefined}>
                {period?.name}
                <small>{period?.isBreak ? formatBell(starts) : formatBells({ starts, ends })}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ day, cells }) => (
            <tr key={day}>
              <th scope="row">{day}</th>
              {cells.map((cell) => (
                <td
                  key={cell.column.starts}
                  colSpan={cell.width}
                  className={
                    cell.slots.length > 0
                      ? undefined
                      : cell.column.period?.isBreak
                        ? styles.pause
                        : styles.free
                  }
                >
                  {isButton(cell) &&
                    (cell.slots.length > 0 ? cell.slots : [undefined]).map((slot, nth) => (
                      <button
                        key={nth}
                        {...roving(keyOf(day, cell.column, nth), cell.index)}
                        className={slot ? styles.slot : styles.add}
                        aria-label={slot ? undefined : `Add a slot: ${day}, ${formatBells(cell.column)}`}
                        onClick={() => (slot ? onOpen(slot) : onAdd?.(day, cell.column))}
                      >
                        {slot ? <SlotText slot={slot} by={by} /> : <Plus size={16} aria-hidden />}
                      </button>
                    ))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
