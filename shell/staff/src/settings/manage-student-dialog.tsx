import { firstCountedDayInput } from '@haazir/schema';
import { checkWith, FormDialog, LoadFailure, SelectField, TextField, useForm } from '../../../ui';
import { useCommand, usePageQuery } from '../../../sdk';
import { graphql } from '../../generated';
import { OverrideField } from '../override-field';
import type { StudentDialogProps } from './remove-student-dialog';

const SIBLINGS = graphql(`
  query SiblingClasses($search: String!, $termId: ID) {
    classes(filter: { search: $search, termId: $termId, archived: false }, first: 500) {
      nodes {
        id
        name
        subjectCode
        professor {
          id
          name
        }
      }
    }
  }
`);

const MOVE = graphql(`
  mutation MoveStudent($id: ID!, $classId: ID!, $from: Day, $reason: String) {
    result: enrollmentMove(id: $id, classId: $classId, from: $from, reason: $reason) {
      __typename
    }
  }
`);

const SET_FIRST_DAY = graphql(`
  mutation SetFirstCountedDay($id: ID!, $firstCountedDay: Day, $reason: String) {
    result: enrollmentSetFirstCountedDay(id: $id, firstCountedDay: $firstCountedDay, reason: $reason) {
      enrollment {
        id
        firstCountedDay
      }
    }
  }
`);

const FAILED = 'Failed to save the change. Please try again.';

export function FirstCountedDayDialog({
  enrollment: { id, student, firstCountedDay },
  onClose,
}: StudentDialogProps) {
  const save = useCommand(SET_FIRST_DAY);
  const form = useForm({
    defaults: { firstCountedDay: firstCountedDay ?? '', reason: '' },
    check: checkWith(firstCountedDayInput),
    async submit(values, changed) {
      if (changed.includes('firstCountedDay')) await save({ id, ...values });
      onClose();
    },
    fallback: FAILED,
  });
  return (
    <FormDialog form={form} title={`Count ${student.name} From`} submitLabel="Save" onClose={onClose}>
      <TextField
        form={form}
        name="firstCountedDay"
        type="date"
        label="First Counted Day"
        hint="For a late admission. Left empty, the term's rule applies."
      />
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}

export function MoveStudentDialog({
  enrollment: { id, student, class: from },
  onChange,
  onClose,
}: StudentDialogProps) {
  const query = usePageQuery(SIBLINGS, { search: from.subjectCode, termId: from.term?.id });
  const siblings = query.data?.classes.nodes.filter(
    (other) => other.id !== from.id && other.subjectCode.toLowerCase() === from.subjectCode.toLowerCase(),
  );
  const move = useCommand(MOVE);
  const form = useForm({
    defaults: { classId: '', from: '', reason: '' },
    check: ({ classId }) => (classId ? [] : [{ field: 'classId', message: 'Choose a class' }]),
    submit: (values) =>
      move({ id, ...values })
        .then(onChange)
        .then(onClose),
    fallback: FAILED,
  });
  return (
    <FormDialog form={form} title={`Move ${student.name}`} submitLabel="Move" onClose={onClose}>
      <LoadFailure query={query} message="Failed to load classes. Please try again." />
      <SelectField
        form={form}
        name="classId"
        label="To"
        hint={
          siblings?.length === 0
            ? `${from.subjectCode} has no other class.`
            : 'Their marks stay in this register, and count in their figures there.'
        }
      >
        <option value="">Select a class</option>
        {siblings?.map((other) => (
          <option key={other.id} value={other.id}>
            {other.name}, {other.professor.name}
          </option>
        ))}
      </SelectField>
      <TextField
        form={form}
        name="from"
        type="date"
        label="From"
        hint="Left empty, from now. From an earlier day, that class's sessions since then count in place of this one's, marked or not."
      />
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}
