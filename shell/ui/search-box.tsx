import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { useSearchParams } from 'react-router';
import styles from './search-box.module.css';

/** A filter kept in the address, so that a reload or a shared link shows the same view. */
export function useUrlParam(name: string): [string, (value: string) => void] {
  const [params, setParams] = useSearchParams();
  function set(value: string) {
    const next = new URLSearchParams(params);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true });
  }
  return [params.get(name) ?? '', set];
}

export function matches(search: string, ...texts: (string | null | undefined)[]): boolean {
  const wanted = search.trim().toLowerCase();
  return texts.some((text) => text?.toLowerCase().includes(wanted));
}

interface Props {
  label: string;
  value: string;
  /** Called once typing pauses. */
  onChange: (value: string) => void;
}

export function SearchBox({ label, value, onChange }: Props) {
  const [typed, setTyped] = useState(value);
  const [seen, setSeen] = useState(value);
  if (value !== seen) {
    setSeen(value);
    // Cleared from outside, as by a link to the plain page.
    if (value === '') setTyped('');
  }
  const settle = useEffectEvent(() => typed !== value && onChange(typed));
  useEffect(() => {
    const timer = setTimeout(() => settle(), 200);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <label className={styles.search}>
      <Search size={16} aria-hidden />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={120}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
    </label>
  );
}
