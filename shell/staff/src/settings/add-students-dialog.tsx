import { rollNumbersIn, studentChoiceInput } from '@haazir/schema';
import { useState } from 'react';
import { useCommand, usePageQuery } from '../../../sdk';
import {
  Banner,
  checkWith,
  FieldPairs,
  FormDialog,
  LoadFailure,
  plural,
  RollOutcomeDialog,
  SelectField,
  TextAreaField,
  useForm,
} from '../../../ui';
import { graphql } from '../../generated';
import { OverrideField } from '../override-field';

const PLACEMENTS = graphql(`
  query PlacementChoices {
    placements {
      departments
      batches
      sections
      groups
    }
  }
`);

const ADD = graphql(`
  mutation AddStudents($id: ID!, $input: StudentChoiceInput!, $reason: String) {
    result: classAddStudents(id: $id, input: $input, reason: $reason) {
      addedCount
      notFound
      leftOut
    }
  }
`);

const PLACES = [
  ['department', 'Department', 'departments'],
  ['batch', 'Batch', 'batches'],
  ['section', 'Section', 'sections'],
  ['group', 'Lab Group', 'groups'],
] as const;
const EMPTY = { department: '', batch: '', section: '', group: '', rollNumbers: '' };

function inputOf({ batch, rollNumbers, ...placement }: typeof EMPTY) {
  return { ...placement, batch: Number(batch) || null, rollNumbers: rollNumbersIn(rollNumbers) };
}

export function AddStudentsDialog({
  classId,
  onChange,
  onClose,
}: {
  classId: string;
  onChange: () => void;
  onClose: () => void;
}) {
  const query = usePageQuery(PLACEMENTS, {});
  const add = useCommand(ADD);
  const [outcome, setOutcome] = useState<{ addedCount: number; notFound: string[]; leftOut: string[] }>();
  const form = useForm({
    defaults: { ...EMPTY, reason: '' },
    check: (values) => checkWith(studentChoiceInput)(inputOf(values)),
    submit: ({ reason, ...values }) =>
      add({ id: classId, input: inputOf(values), reason })
        .then(setOutcome)
        .then(onChange),
    fallback: 'Failed to add students. Please try again.',
  });

  if (outcome)
    return (
      <RollOutcomeDialog
        title={`${plural(outcome.addedCount, 'student')} added`}
        notFound={outcome.notFound}
        onClose={onClose}
      >
        {outcome.leftOut.length > 0 && (
          <Banner type="info">
            Left out, because they were removed from this class: {outcome.leftOut.join(', ')}. To bring one
            back, give their roll number.
          </Banner>
        )}
      </RollOutcomeDialog>
    );
  return (
    <FormDialog form={form} title="Add Students" submitLabel="Add" onClose={onClose}>
      <LoadFailure query={query} message="Failed to load the sections. Please try again." />
      <FieldPairs>
        {PLACES.map(([name, label, list]) => (
          <SelectField key={name} form={form} name={name} label={label}>
            <option value="">Any</option>
            {query.data?.placements[list].map((value) => (
              <option key={value}>{value}</option>
            ))}
          </SelectField>
        ))}
      </FieldPairs>
      <TextAreaField
        form={form}
        name="rollNumbers"
        label="Or Roll Numbers"
        hint="Paste them, one a line or with commas between."
      />
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}
