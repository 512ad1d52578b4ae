import { DEFAULT_ZONE, timeZoneInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { Button, Card, checkWith, FormDialog, Option, RowList, SelectField, useForm } from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';

const SET_ZONE = graphql(`
  mutation SetTimeZone($timeZone: String!) {
    result: collegeSetTimeZone(timeZone: $timeZone) {
      collegeDetails {
        id
        timeZone
      }
      college {
        id
        timeZone
      }
    }
  }
`);

function ZoneDialog({ timeZone, onClose }: { timeZone: string; onClose: () => void }) {
  const save = useCommand(SET_ZONE);
  const form = useForm({
    defaults: { timeZone },
    check: checkWith(timeZoneInput),
    submit: (values) => save(values).then(onClose),
    fallback: 'Failed to save the time zone. Please try again.',
  });
  const zones = new Set([timeZone, DEFAULT_ZONE, ...Intl.supportedValuesOf('timeZone')]);
  zones.delete('Asia/Calcutta');
  return (
    <FormDialog form={form} title="Time Zone" submitLabel="Save Time Zone" onClose={onClose}>
      <SelectField
        form={form}
        name="timeZone"
        label="Time Zone"
        hint="The nearest city that keeps the same time as you."
      >
        {[...zones].sort().map((zone) => (
          <option key={zone}>{zone}</option>
        ))}
      </SelectField>
    </FormDialog>
  );
}

export function TimeZoneCard({ timeZone }: { timeZone: string }) {
  const [choosing, setChoosing] = useState(false);
  return (
    <Card flush>
      <RowList>
        <Option
          title={`Time zone: ${timeZone}`}
          about="Every day, bell, form and file follows it. It is fixed once attendance has been taken."
        >
          <Button onClick={() => setChoosing(true)}>Change Zone</Button>
        </Option>
      </RowList>
      {choosing && <ZoneDialog timeZone={timeZone} onClose={() => setChoosing(false)} />}
    </Card>
  );
}
