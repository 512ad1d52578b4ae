import { bellsInput, HOUR } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { Button, checkWith, FormDialog, Row, SelectField, TextField, useForm } from '@haazir/shell/ui';
import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { BellsFragment } from '../../../generated/graphql';
import styles from './bells.module.css';

graphql(`
  fragment Bells on Bells {
    id
    name
    periods {
      name
      starts
      ends
      isBreak
      afternoon
    }
  }
`);

const SAVE = graphql(`
  mutation SaveBells($id: ID, $input: BellsInput!) {
    result: bellsSave(id: $id, input: $input) {
      bells {
        ...Bells
      }
    }
  }
`);

type Period = BellsFragment['periods'][number];

const FIRST: Period = { name: '1', starts: '09:00', ends: '10:00', isBreak: false, afternoon: false };
const KINDS = ['Forenoon', 'Afternoon', 'Break'];

function fieldsOf({ name, starts, ends, isBreak, afternoon }: Period, row: number): [string, string][] {
  return Object.entries({
    name,
    starts,
    ends,
    kind: isBreak ? 'Break' : afternoon ? 'Afternoon' : 'Forenoon',
  }).map(([field, value]) => [field + row, value]);
}

/** It begins when the last ends, and is as long as the last that is no break. */
function nextAfter(periods: Period[]): Period {
  const [taught, starts] = [periods.filter(({ isBreak }) => !isBreak), periods.at(-1)?.ends || FIRST.starts];
  const instant = (time: string) => Date.parse(`2000-01-01T${time}Z`);
  const { starts: from, ends: until } = taught.at(-1) ?? FIRST;
  const ends = new Date(instant(starts) + (instant(until) - instant(from) || HOUR))
    .toISOString()
    .slice(11, 16);
  return { name: String(taught.length + 1), starts, ends, isBreak: false, afternoon: starts >= '12:30' };
}

export function BellsDialog({
  bells,
  today,
  onSaved,
  onClose,
}: {
  bells?: BellsFragment;
  today: string;
  onSaved: () => void;
  onClose: () => void;
}) {
  const save = useCommand(SAVE);
  const stored = bells?.periods ?? [FIRST];
  const [rows, setRows] = useState([...stored.keys()]);
  function periodsIn(values: Record<string, string>): Period[] {
    return rows
      .map((row) => {
        const [name = '', starts = '', ends = '', kind] = ['name', 'starts', 'ends', 'kind'].map(
          (field) => values[field + row],
        );
        return { name, starts, ends, isBreak: kind === 'Break', afternoon: kind === 'Afternoon' };
      })
      .sort((one, other) => one.starts.localeCompare(other.starts));
  }
  const inputOf = (values: Record<string, string>) => ({
    name: values.name ?? '',
    from: values.from,
    periods: periodsIn(values),
  });
  const form = useForm<Record<string, string>>({
    defaults: { name: bells?.name ?? '', from: today, ...Object.fromEntries(stored.flatMap(fieldsOf)) },
    check: (values) =>
      checkWith(bellsInput)(inputOf(values)).map(({ field, message }) => ({
        field: field === 'name' || field === 'from' ? field : null,
        message,
      })),
    submit: (values) =>
      save({ id: bells?.id, input: inputOf(values) })
        .then(onSaved)
        .then(onClose),
    fallback: 'Failed to save the bells. Please try again.',
  });
  function addRow() {
    const row = Math.max(-1, ...rows) + 1;
    for (const [field, value] of fieldsOf(nextAfter(periodsIn(form.fields.getValues())), row))
      form.fields.setValue(field, value);
    setRows([...rows, row]);
  }

  return (
    <FormDialog
      form={form}
      title={bells ? 'Edit Bells' : 'New Bells'}
      submitLabel="Save Bells"
      wide
      onClose={onClose}
    >
      <TextField form={form} name="name" label="Name" hint="Such as Regular, or Evening Shift." />
      {rows.map((row, index) => (
        <fieldset key={row} className={styles.period} aria-label={`Row ${index + 1}`}>
          <TextField form={form} name={`name${row}`} label="Period" />
          <TextField form={form} name={`starts${row}`} type="time" label="From" />
          <TextField form={form} name={`ends${row}`} type="time" label="To" />
          <SelectField form={form} name={`kind${row}`} label="Kind">
            {KINDS.map((kind) => (
              <option key={kind}>{kind}</option>
            ))}
          </SelectField>
          <Button
            variant="quiet"
            icon={X}
            aria-label={`Remove row ${index + 1}`}
            onClick={() => setRows(rows.filter((other) => other !== row))}
          />
        </fieldset>
      ))}
      <Row>
        <Button icon={Plus} onClick={addRow}>
          Add Period or Break
        </Button>
      </Row>
      {bells && (
        <TextField
          form={form}
          name="from"
          type="date"
          label="Holds From"
          hint="Slots follow their periods, by name, from this day. Earlier days stay as they were."
        />
      )}
    </FormDialog>
  );
}
