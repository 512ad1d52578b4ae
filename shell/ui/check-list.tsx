import { Check, type useSelection } from './check';
import styles from './check.module.css';

interface Props {
  legend: string;
  /** Each name, with its words. */
  options: Record<string, string>;
  selection: ReturnType<typeof useSelection>;
}

export function CheckList({ legend, options, selection }: Props) {
  return (
    <fieldset className={styles.list}>
      <legend>{legend}</legend>
      {Object.entries(options).map(([name, label]) => (
        <Check key={name} checked={selection.has(name)} onChange={() => selection.toggle(name)}>
          {label}
        </Check>
      ))}
    </fieldset>
  );
}
