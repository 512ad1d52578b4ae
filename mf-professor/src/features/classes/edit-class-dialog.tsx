import { classInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { checkWith, FormDialog, useForm } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import { ClassFields, type ClassValues } from './class-fields';

const UPDATE_CLASS = graphql(`
  mutation UpdateClass($id: ID!, $input: ClassInput!, $only: [String!]) {
    result: classUpdate(id: $id, input: $input, only: $only) {
      class {
        id
        name
        subjectName
        subjectCode
        collegeName
        autoApprove
      }
    }
  }
`);

export function EditClassDialog({
  taught,
  onClose,
}: {
  taught: ClassValues & { id: string };
  onClose: () => void;
}) {
  const { id, subjectName, subjectCode, collegeName, autoApprove } = taught;
  const update = useCommand(UPDATE_CLASS);
  const form = useForm({
    defaults: { subjectName, subjectCode, collegeName, autoApprove },
    check: checkWith(classInput),
    submit: (input, only) => update({ id, input, only }).then(onClose),
    fallback: 'Failed to update class. Please try again.',
  });
  return (
    <FormDialog form={form} title="Edit Class" submitLabel="Update Class" onClose={onClose}>
      <ClassFields form={form} />
    </FormDialog>
  );
}
