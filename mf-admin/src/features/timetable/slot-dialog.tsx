import { formatDay, MAX_PERIODS, slotInput } from '@haazir/schema';
import { useCommand, useHost } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  checkWith,
  FieldPairs,
  FormDialog,
  Row,
  SelectField,
  TextField,
  useAction,
  useForm,
} from '@haazir/shell/ui';
import { Trash2 } from 'lucide-react';
import { graphql } from '../../../generated';
import type { GridSlotFragment } from '../../../generated/graphql';
import type { Period } from './grid-cells';

const CREATE = graphql(`
  mutation CreateSlot($classId: ID!, $input: SlotInput!) {
    result: slotCreate(classId: $classId, input: $input) {
      slot {
        firstDay
        clashes
      }
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateSlot($id: ID!, $input: SlotInput!) {
    result: slotUpdate(id: $id, input: $input) {
      slot {
        firstDay
        clashes
      }
    }
  }
`);

const END = graphql(`
  mutation EndSlot($id: ID!, $from: Day) {
    result: slotEnd(id: $id, from: $from) {
      __typename
    }
  }
`);

const FAILED = 'Failed to save the slot. Please try again.';

/** A slot, or where a new one goes. */
export type SlotDraft = Partial<GridSlotFragment> & { day: string; starts: string; ends: string };

interface Props {
  draft: SlotDraft;
  /** Those that the grid is about, and the rest. */
  classes: Record<'likely' | 'others', { id: string; name: string; subjectCode: string }[]>;
  days: string[];
  bells?: { id: string; periods: Period[] };
  /** The day that the change holds from, unless another is chosen. */
  from: string;
  /** With the first day that shows it. */
  onSaved: (day: string | undefined) => void;
  onClose: () => void;
}

export function SlotDialog({ draft, classes, days, bells, from, onSaved, onClose }: Props) {
  const { notify } = useHost();
  const [create, update, end] = [useCommand(CREATE), useCommand(UPDATE), useCommand(END)];
  const { id, day, starts, ends } = draft;
  const form = useForm({
    defaults: {
      classId: draft.class?.id ?? '',
      day,
      starts,
      ends,
      periods: String(draft.periods ?? 1),
      room: draft.room ?? '',
      from,
    },
    check: (values) => [
      ...(values.classId ? [] : [{ field: 'classId', message: 'Choose a class' }]),
      ...checkWith(slotInput)(values),
    ],
    async submit({ classId, ...values }) {
      const input = { ...values, periods: Number(values.periods), bellsId: bells?.id };
      const { slot } = await (id ? update({ id, input }) : create({ classId, input }));
      const clashes = slot.clashes.join(' ');
      notify({
        type: clashes ? 'info' : 'success',
        message: `Saved, from ${formatDay(slot.firstDay)}.${clashes && ` It clashes: ${clashes}`}`,
      });
      onSaved(slot.firstDay);
    },
    fallback: FAILED,
  });
  const removal = useAction(async (slotId: string) => {
    const day = form.fields.getValues('from');
    await end({ id: slotId, from: day });
    notify({ type: 'success', message: 'Removed. Lectures that have begun or are over stay as they were.' });
    onSaved(day);
  }, FAILED);

  function followBells() {
    const values = form.fields.getValues();
    const taught = bells?.periods.filter(({ isBreak }) => !isBreak) ?? [];
    const first = taught.findIndex((period) => period.starts === values.starts);
    const last = first < 0 ? undefined : taught[first + Number(values.periods) - 1];
    if (last) form.fields.setValue('ends', last.ends);
  }
  const optionsOf = (some: Props['classes']['likely']) =>
    some.map((each) => (
      <option key={each.id} value={each.id}>
        {each.subjectCode} {each.name}
      </option>
    ));

  return (
    <FormDialog
      form={form}
      title={draft.class ? `${draft.class.subjectCode} ${draft.class.name}` : 'Add Slot'}
      submitLabel="Save Slot"
      onClose={onClose}
    >
      {draft.clashes?.map((clash) => (
        <Banner key={clash} type="warning">
          {clash}
        </Banner>
      ))}
      {!id && (
        <SelectField form={form} name="classId" label="Class">
          <option value="">Choose a class</option>
          {optionsOf(classes.likely)}
          {classes.others.length > 0 && (
            <optgroup label="Other classes">{optionsOf(classes.others)}</optgroup>
          )}
        </SelectField>
      )}
      <FieldPairs>
        <SelectField form={form} name="day" label="Day">
          {days.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </SelectField>
        <SelectField form={form} name="periods" label="Periods" onEdit={followBells}>
          {Array.from({ length: MAX_PERIODS }, (_, index) => (
            <option key={index}>{index + 1}</option>
          ))}
        </SelectField>
        <TextField form={form} name="starts" type="time" label="From" onEdit={followBells} />
        <TextField form={form} name="ends" type="time" label="To" />
        <TextField form={form} name="room" label="Room" />
        <TextField form={form} name="from" type="date" label="Holds From" />
      </FieldPairs>
      {removal.error && <Banner type="error">{removal.error}</Banner>}
      {id && (
        <Row>
          <Button variant="quietDanger" icon={Trash2} busy={removal.busy} onClick={() => removal.run(id)}>
            Remove from That Day On
          </Button>
        </Row>
      )}
    </FormDialog>
  );
}
