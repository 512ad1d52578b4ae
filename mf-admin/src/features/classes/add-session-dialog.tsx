import { pastSessionInput } from '@haazir/schema';
import { useCommand, useWholeList } from '@haazir/shell/sdk';
import { OverrideField, PeriodsField, useOnLeave } from '@haazir/shell/staff';
import {
  CheckboxField,
  checkWith,
  FormDialog,
  fromLocalField,
  TextField,
  useForm,
  useFormValue,
  zoneHint,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';

const RECORD = graphql(`
  mutation AddSession($classId: ID!, $input: SessionRecordInput!, $reason: String) {
    result: sessionRecord(classId: $classId, input: $input, reason: $reason) {
      __typename
    }
  }
`);

const STUDENTS = graphql(`
  query SessionStudents($id: ID!, $after: String) {
    class(id: $id) {
      id
      enrollments(status: approved, first: 500, after: $after) {
        nodes {
          id
          student {
            id
          }
        }
      }
    }
  }
`);

/** A lecture that its professor can no longer record, because its day is locked. */
export function AddSessionDialog({
  classId,
  onSaved,
  onClose,
}: {
  classId: string;
  onSaved: () => void;
  onClose: () => void;
}) {
  const students = useWholeList(STUDENTS, { id: classId }, (data) => data.class?.enrollments);
  const record = useCommand(RECORD);
  const defaults = { startTime: '', endTime: '', periods: '1', allPresent: true, reason: '' };
  const everyone = students.nodes.map(({ student }) => student.id);
  const inputOf = ({ startTime, endTime, periods }: typeof defaults) => ({
    startTime: fromLocalField(startTime),
    endTime: fromLocalField(endTime),
    periods: Number(periods),
    presentStudentIds: [],
  });
  const form = useForm({
    defaults,
    check: (values) =>
      students.data
        ? checkWith(pastSessionInput)(inputOf(values))
        : [{ field: 'allPresent', message: 'The students have not loaded yet. Please try again.' }],
    async submit(values): Promise<void> {
      await record({
        classId,
        input: { ...inputOf(values), presentStudentIds: await onLeave.present() },
        reason: values.reason,
      });
      onSaved();
      onClose();
    },
    fallback: 'Failed to record the lecture. Please try again.',
  });

  const allPresent = useFormValue(form, 'allPresent');
  const onLeave = useOnLeave(
    classId,
    fromLocalField(useFormValue(form, 'startTime')),
    allPresent ? everyone : [],
    !allPresent,
  );
  return (
    <FormDialog form={form} title="Add a Past Session" submitLabel="Add Session" onClose={onClose}>
      <TextField form={form} name="startTime" label="Start Time" type="datetime-local" hint={zoneHint()} />
      <TextField form={form} name="endTime" label="End Time" type="datetime-local" />
      <PeriodsField form={form} name="periods" />
      <CheckboxField
        form={form}
        name="allPresent"
        label="Mark everyone present"
        hint="Then correct the others in the register."
      />
      {onLeave.control}
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}
