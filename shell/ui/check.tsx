import { type ReactNode, useState } from 'react';
import styles from './check.module.css';

interface Props {
  checked: boolean;
  onChange: () => void;
  disabled?: boolean;
  children: ReactNode;
}

/** A checkbox outside a form, whose whole label is its target. */
export function Check({ children, ...input }: Props) {
  return (
    <label className={styles.check}>
      <input type="checkbox" {...input} />
      {children}
    </label>
  );
}

/** Which of the `offered` ids are ticked. One that is no longer offered is left out of `ids`. */
export function useSelection(offered: string[], initially: string[] = []) {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set(initially));
  const ids = offered.filter((id) => ticked.has(id));
  const all = ids.length > 0 && ids.length === offered.length;
  return {
    ids,
    all,
    has: (id: string) => ticked.has(id),
    add: (more: string[]) => setTicked(new Set([...ticked, ...more])),
    toggle: (id: string) =>
      setTicked(new Set(ticked.has(id) ? [...ticked].filter((other) => other !== id) : [...ticked, id])),
    toggleAll: () => setTicked(new Set(all ? [] : offered)),
    clear: () => setTicked(new Set()),
  };
}
