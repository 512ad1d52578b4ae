import styles from './choice.module.css';

interface Props {
  label: string;
  value: string;
  options: (readonly [value: string, label: string])[];
  onChange: (value: string) => void;
}

/** A labelled select outside a form, such as a filter. */
export function Choice({ label, value, options, onChange }: Props) {
  return (
    <label className={styles.choice}>
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
