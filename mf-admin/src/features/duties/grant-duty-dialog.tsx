import { DUTY_KINDS, DUTY_LABELS, dutyInput, type DutyKind } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  checkWith,
  FieldPairs,
  FormDialog,
  SelectField,
  TextAreaField,
  TextField,
  useForm,
  useFormValue,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';

const GRANT = graphql(`
  mutation GrantDuty($input: DutyInput!) {
    result: dutyGrant(input: $input) {
      __typename
    }
  }
`);

const ALLOWS: Record<DutyKind, string> = {
  adviser: 'Sees their students in every subject, notes follow-ups, and decides their step of leave.',
  head: 'Does the same for a department, and has its classes, timetable, cover and late changes.',
  office: "Sees the college, and keeps students' records, classes, the calendar and paper leave.",
  exams: 'Sees the college, locks attendance, publishes lists, and records condonations.',
};

interface Props {
  person: { id: string; name: string; department: string | null };
  placements: { departments: string[]; batches: number[]; sections: string[] };
  onSaved: () => void;
  onClose: () => void;
}

export function GrantDutyDialog({ person, placements, onSaved, onClose }: Props) {
  const grant = useCommand(GRANT);
  const defaults = {
    kind: 'adviser' as DutyKind,
    of: 'section',
    department: person.department ?? '',
    batch: '',
    section: '',
    rollNumbers: '',
    firstDay: '',
    lastDay: '',
  };
  const inputOf = ({
    kind,
    of,
    department,
    batch,
    section,
    rollNumbers,
    firstDay,
    lastDay,
  }: typeof defaults) => ({
    userId: person.id,
    kind,
    firstDay: firstDay || undefined,
    lastDay: lastDay || undefined,
    ...(kind === 'head' && { department }),
    ...(kind === 'adviser' &&
      (of === 'section'
        ? { department, batch: Number(batch) || undefined, section }
        : { rollNumbers: rollNumbers.split(/[\n,;\t]+/).flatMap((each) => each.trim() || []) })),
  });
  const form = useForm({
    defaults,
    check: (values) =>
      checkWith(dutyInput)(inputOf(values)).map((problem) =>
        problem.field === 'section' && values.of !== 'section'
          ? { ...problem, field: 'rollNumbers' }
          : problem,
      ),
    submit: (values) =>
      grant({ input: inputOf(values) })
        .then(onSaved)
        .then(onClose),
    fallback: 'Failed to give the duty. Please try again.',
  });
  const [kind, of] = [useFormValue(form, 'kind'), useFormValue(form, 'of')];
  const hasSection = kind === 'adviser' && of === 'section';
  const choice = (
    name: 'department' | 'batch' | 'section',
    label: string,
    none: string,
    options: (string | number)[],
  ) => (
    <SelectField form={form} name={name} label={label}>
      <option value="">{none}</option>
      {options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </SelectField>
  );
  return (
    <FormDialog form={form} title={`A Duty for ${person.name}`} submitLabel="Give Duty" onClose={onClose}>
      <SelectField form={form} name="kind" label="Duty" hint={ALLOWS[kind]}>
        {DUTY_KINDS.map((each) => (
          <option key={each} value={each}>
            {DUTY_LABELS[each]}
          </option>
        ))}
      </SelectField>
      {kind === 'adviser' && (
        <SelectField form={form} name="of" label="Adviser of">
          <option value="section">A section</option>
          <option value="students">Named students</option>
        </SelectField>
      )}
      {(kind === 'head' || hasSection) &&
        choice(
          'department',
          'Department',
          hasSection ? 'Every department' : 'Choose',
          placements.departments,
        )}
      {hasSection && (
        <FieldPairs>
          {choice('batch', 'Batch', 'Every batch', placements.batches)}
          {choice('section', 'Section', 'Choose', placements.sections)}
        </FieldPairs>
      )}
      {kind === 'adviser' && !hasSection && (
        <TextAreaField
          form={form}
          name="rollNumbers"
          label="Roll Numbers"
          hint="One to a line, or with commas between."
        />
      )}
      <FieldPairs>
        <TextField form={form} name="firstDay" label="From" type="date" hint="Optional." />
        <TextField form={form} name="lastDay" label="Until" type="date" hint="Optional." />
      </FieldPairs>
    </FormDialog>
  );
}
