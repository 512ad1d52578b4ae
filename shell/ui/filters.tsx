import { dateRangeInput } from '@haazir/schema';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Banner } from './banner';
import { Choice } from './choice';
import styles from './choice.module.css';
import { useDraft, useUrlParam } from './url-param';

interface Props {
  /** Its parameter in the address. */
  name: string;
  label: string;
}

/** On a phone they keep to one line, which scrolls, so that the list stays in view. */
export function FilterRow({ children }: { children: ReactNode }) {
  return <div className={styles.row}>{children}</div>;
}

/** A filter with a few values, of which none means all. With no values to offer, it is not shown. */
export function ChoiceFilter({
  name,
  label,
  options,
}: Props & { options: (string | number | readonly [string, string])[] }) {
  const [value, setValue] = useUrlParam(name);
  const pairs = options.map((option) =>
    typeof option === 'object' ? option : ([String(option), String(option)] as const),
  );
  // The address may hold one that is no longer offered, such as another term's section. It still filters, so it must show.
  if (value && !pairs.some(([offered]) => offered === value)) pairs.push([value, value]);
  return (
    pairs.length > 0 && (
      <Choice label={label} value={value} options={[['', 'All'], ...pairs]} onChange={setValue} />
    )
  );
}

export function DayFilter({ name, label }: Props) {
  const { typed, setTyped, send } = useDraft(...useUrlParam(name));
  return (
    <label className={clsx(styles.choice, styles.day)}>
      <span>{label}</span>
      <input
        type="date"
        value={typed}
        max="2999-12-31"
        onChange={({ target }) => {
          setTyped(target.value);
          // A year that is half typed is no filter yet.
          send(target.value >= '1900' ? target.value : '');
        }}
      />
    </label>
  );
}

/** The days that the address holds, or no days and a message to show when they make no range. */
export function useDateRange() {
  const [params] = useSearchParams();
  const { data, error } = dateRangeInput.safeParse(Object.fromEntries(params));
  return {
    range: { from: data?.from, to: data?.to },
    problem: error && <Banner type="warning">{error.issues[0]?.message}. All dates are shown.</Banner>,
  };
}
