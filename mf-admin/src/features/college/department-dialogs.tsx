import { departmentInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { checkWith, FormDialog, SelectField, TextField, useForm } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { DepartmentFragment } from '../../../generated/graphql';

graphql(`
  fragment Department on Department {
    id
    name
    personCount
    classCount
  }
`);

const RENAME = graphql(`
  mutation RenameDepartment($id: ID!, $name: String!) {
    result: departmentRename(id: $id, name: $name) {
      department {
        ...Department
      }
    }
  }
`);

const MERGE = graphql(`
  mutation MergeDepartments($id: ID!, $intoId: ID!) {
    result: departmentMerge(id: $id, intoId: $intoId) {
      deletedId
    }
  }
`);

const FAILED = 'Failed to save the department. Please try again.';

interface Props {
  department: DepartmentFragment;
  onClose: () => void;
}

export function RenameDepartmentDialog({ department: { id, name }, onClose }: Props) {
  const rename = useCommand(RENAME);
  const form = useForm({
    defaults: { name },
    check: checkWith(departmentInput),
    submit: (values) => rename({ id, ...values }).then(onClose),
    fallback: FAILED,
  });
  return (
    <FormDialog form={form} title={`Rename ${name}`} submitLabel="Rename" onClose={onClose}>
      <TextField
        form={form}
        name="name"
        label="Name"
        hint="Closed terms keep the old name, and a sheet that has it still imports here."
      />
    </FormDialog>
  );
}

export function MergeDepartmentDialog({
  department: { id, name },
  all,
  onMerged,
  onClose,
}: Props & { all: DepartmentFragment[]; onMerged: () => void }) {
  const merge = useCommand(MERGE);
  const form = useForm({
    defaults: { intoId: '' },
    check: ({ intoId }) => (intoId ? [] : [{ field: 'intoId', message: 'Choose the department to keep' }]),
    submit: (values) =>
      merge({ id, ...values })
        .then(onMerged)
        .then(onClose),
    fallback: FAILED,
  });
  return (
    <FormDialog form={form} title={`Merge ${name}`} submitLabel="Merge" onClose={onClose}>
      <SelectField
        form={form}
        name="intoId"
        label="Into"
        hint={`The people and classes of ${name} go there. This cannot be undone. Closed terms stay as they are.`}
      >
        <option value="">Select a department</option>
        {all
          .filter((other) => other.id !== id)
          .map((other) => (
            <option key={other.id} value={other.id}>
              {other.name}
            </option>
          ))}
      </SelectField>
    </FormDialog>
  );
}
