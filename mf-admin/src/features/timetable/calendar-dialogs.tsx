import {
  calendarDayInput,
  calendarPatternInput,
  formatWeekday,
  MAX_ROTATION_DAYS,
  rotationDays,
  WEEKDAYS,
} from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  Banner,
  Check,
  checkWith,
  FieldPairs,
  FormDialog,
  Row,
  SelectField,
  TextField,
  useForm,
  useFormValue,
  useSelection,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { TermCalendarFragment } from '../../../generated/graphql';

graphql(`
  fragment TermCalendar on TermCalendar {
    weekdays
    rotation
    days {
      day
      follows
      usually
      rotation
      note
      shifts
    }
  }
`);

const SET_DAY = graphql(`
  mutation SetCalendarDay(
    $termId: ID!
    $day: Day!
    $through: Day
    $follows: String
    $note: String
    $shift: Boolean
  ) {
    result: calendarDaySet(
      termId: $termId
      day: $day
      through: $through
      follows: $follows
      note: $note
      shift: $shift
    ) {
      __typename
    }
  }
`);

const SET_PATTERN = graphql(`
  mutation SetCalendarPattern($termId: ID!, $input: CalendarPatternInput!) {
    result: calendarPatternSet(termId: $termId, input: $input) {
      __typename
    }
  }
`);

const FAILED = 'Failed to save the calendar. Please try again.';

export type CalendarDay = TermCalendarFragment['days'][number];

interface Props {
  termId: string;
  calendar: TermCalendarFragment;
  onSaved: () => void;
  onClose: () => void;
}

export function DayDialog({ termId, date, onSaved, onClose }: Props & { date: CalendarDay }) {
  const save = useCommand(SET_DAY);
  const { day, usually, rotation } = date;
  const isEdited = date.follows !== usually;
  const form = useForm({
    defaults: {
      follows: date.follows ?? '',
      through: '',
      note: date.note ?? '',
      shift: isEdited ? String(date.shifts) : '',
    },
    check: (values) => [
      ...checkWith(calendarDayInput)({ ...values, day, shift: false }),
      ...(asks(values.follows) && !values.shift
        ? [{ field: 'shift', message: 'Choose what becomes of the later days' }]
        : []),
    ],
    submit: ({ shift, ...values }) =>
      save({ ...values, termId, day, shift: asks(values.follows) && shift === 'true' }).then(onSaved),
    fallback: FAILED,
  });
  function asks(follows: string): boolean {
    return rotation !== null && follows !== (usually ?? '');
  }
  const follows = useFormValue(form, 'follows');
  const choices = new Set([
    ...(rotation ? rotationDays(rotation) : WEEKDAYS),
    ...[usually, date.follows].flatMap((name) => name ?? []),
  ]);

  return (
    <FormDialog form={form} title={formatWeekday(day)} submitLabel="Save Day" onClose={onClose}>
      <SelectField form={form} name="follows" label="Lectures">
        <option value="">None: a holiday, or exams{usually ? '' : ' (as usual)'}</option>
        {[...choices].map((name) => (
          <option key={name} value={name}>
            As on {name}
            {name === usually && ' (as usual)'}
          </option>
        ))}
      </SelectField>
      {asks(follows) && (
        <SelectField form={form} name="shift" label="The days after it">
          <option value="">Choose</option>
          <option value="false">Keep their day orders{usually && `: skip this ${usually}`}</option>
          <option value="true">
            {follows ? `Carry on from ${follows}` : `Shift: the next teaching day is ${usually}`}
          </option>
        </SelectField>
      )}
      <TextField form={form} name="note" label="Note" hint="Such as Republic Day, or Mid-term exams." />
      <TextField
        form={form}
        name="through"
        type="date"
        min={day}
        label="Same for Every Day Through"
        hint="Optional: for an exam week or a vacation."
      />
    </FormDialog>
  );
}

export function PatternDialog({ termId, calendar, from, onSaved, onClose }: Props & { from: string }) {
  const save = useCommand(SET_PATTERN);
  const weekdays = useSelection([...WEEKDAYS], calendar.weekdays);
  const inputOf = (values: Record<'rotation' | 'startsWith' | 'from', string>) => ({
    weekdays: weekdays.ids,
    rotation: Number(values.rotation) || null,
    startsWith: values.rotation ? Number(values.startsWith) : null,
    from: values.from,
  });
  const form = useForm({
    defaults: { rotation: String(calendar.rotation ?? ''), startsWith: '1', from },
    check: (values) =>
      checkWith(calendarPatternInput)(inputOf(values)).map((problem) =>
        problem.field === 'weekdays' ? { ...problem, field: null } : problem,
      ),
    submit: (values) => save({ termId, input: inputOf(values) }).then(onSaved),
    fallback: FAILED,
  });
  const rotation = Number(useFormValue(form, 'rotation'));
  return (
    <FormDialog form={form} title="Teaching Days" submitLabel="Save Days" onClose={onClose}>
      <Row>
        {WEEKDAYS.map((name) => (
          <Check key={name} checked={weekdays.has(name)} onChange={() => weekdays.toggle(name)}>
            {name}
          </Check>
        ))}
      </Row>
      <SelectField form={form} name="rotation" label="Each Follows">
        <option value="">Its own weekday</option>
        {Array.from({ length: MAX_ROTATION_DAYS - 1 }, (_, index) => (
          <option key={index} value={index + 2}>
            A rotation, Day 1 to {index + 2}
          </option>
        ))}
      </SelectField>
      {rotation > 0 !== (calendar.rotation !== null) && (
        <Banner type="warning">
          From that day, only slots on {rotation > 0 ? 'day orders' : 'weekdays'} give lectures. Enter or
          import them next.
        </Banner>
      )}
      <FieldPairs>
        <TextField form={form} name="from" type="date" label="Holds From" />
        {rotation > 0 && (
          <SelectField form={form} name="startsWith" label="Starting With">
            {rotationDays(rotation).map((name, index) => (
              <option key={name} value={index + 1}>
                {name}
              </option>
            ))}
          </SelectField>
        )}
      </FieldPairs>
    </FormDialog>
  );
}
