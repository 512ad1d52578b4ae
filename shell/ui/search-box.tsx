import { Search } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import styles from './search-box.module.css';
import { useDraft } from './url-param';

export function matches(search: string, ...texts: (string | null | undefined)[]): boolean {
  const wanted = search.trim().toLowerCase();
  return texts.some((text) => text?.toLowerCase().includes(wanted));
}

interface Props {
  label: string;
  value: string;
  /** Called once typing pauses. */
  onChange: (value: string) => void;
  autoFocus?: boolean;
}

export function SearchBox({ label, value, onChange, autoFocus }: Props) {
  const { typed, setTyped, send } = useDraft(value, onChange);
  const settle = useEffectEvent(() => typed !== value && send(typed));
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
        autoFocus={autoFocus}
        maxLength={120}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
    </label>
  );
}
