import { dateRangeInput } from '@haazir/schema';
import { Button, checkWith, Form, TextField, useForm } from '@haazir/shell/ui';
import styles from './date-filter.module.css';

export interface Dates {
  from: string;
  to: string;
}

export function DateFilter({ dates, onApply }: { dates: Dates; onApply: (dates: Dates) => void }) {
  const form = useForm({
    defaults: dates,
    check: checkWith(dateRangeInput),
    submit: (chosen) => Promise.resolve(onApply(chosen)),
    fallback: 'Failed to load attendance data. Please try again.',
  });
  return (
    <Form form={form}>
      <div className={styles.filter}>
        <TextField form={form} name="from" label="From" type="date" />
        <TextField form={form} name="to" label="To" type="date" />
        <div className={styles.buttons}>
          <Button type="submit">Apply Filter</Button>
          {(dates.from || dates.to) && (
            <Button variant="quiet" onClick={() => onApply({ from: '', to: '' })}>
              Clear
            </Button>
          )}
        </div>
      </div>
    </Form>
  );
}
