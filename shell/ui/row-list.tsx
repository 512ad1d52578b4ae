import { type MouseEvent, type ReactNode, type SyntheticEvent, useLayoutEffect, useRef } from 'react';
import styles from './layout.module.css';

/** A dialog opened from a row lies inside it, and is left out. */
function rowOf({ target, currentTarget }: SyntheticEvent): Element | undefined {
  const dialog = (target as Element).closest('dialog');
  if (dialog && currentTarget.contains(dialog)) return undefined;
  return [...currentTarget.children].find((row) => row.contains(target as Node));
}

/** A list of `li` with hairlines between, for inside a flush card. A row may leave it once its button is used. */
export function RowList({ children }: { children: ReactNode }) {
  const list = useRef<HTMLUListElement>(null);
  const used = useRef<{ row: Element; index: number; followed?: true }>(undefined);

  function onClickCapture(event: MouseEvent) {
    const row = rowOf(event);
    if (!row) return;
    // The second half of a double click must not decide the row that has slid under the pointer.
    if (event.detail > 1 && used.current?.row.isConnected === false) {
      event.preventDefault();
      event.stopPropagation();
    } else used.current = { row, index: [...event.currentTarget.children].indexOf(row) };
  }

  // The keyboard carries on from the row that takes the place of one that has gone.
  useLayoutEffect(() => {
    if (!used.current || used.current.row.isConnected || used.current.followed) return;
    const next = list.current?.children[used.current.index] ?? list.current?.lastElementChild;
    used.current.followed = true;
    if (!(next instanceof HTMLElement) || document.activeElement !== document.body) return;
    next.tabIndex = -1;
    next.focus({ preventScroll: true });
  });

  return (
    <ul ref={list} className={styles.rowList} onClickCapture={onClickCapture}>
      {children}
    </ul>
  );
}
