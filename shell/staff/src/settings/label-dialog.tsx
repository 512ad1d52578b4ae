import { placementInput } from '@haazir/schema';
import { checkWith, FieldPairs, FormDialog, Muted, TextField, useForm } from '../../../ui';
import { useCommand } from '../../../sdk';
import { graphql } from '../../generated';
import type { ClassOptionsFragment } from '../../generated/graphql';

const LABEL = graphql(`
  mutation LabelClass($id: ID!, $input: PlacementInput!, $only: [String!]) {
    result: classSetLabel(id: $id, input: $input, only: $only) {
      class {
        ...ClassOptions
      }
    }
  }
`);

export function LabelDialog({ taught, onClose }: { taught: ClassOptionsFragment; onClose: () => void }) {
  const save = useCommand(LABEL);
  const form = useForm({
    defaults: {
      department: taught.department ?? '',
      batch: String(taught.batch ?? ''),
      section: taught.section ?? '',
      group: taught.group ?? '',
    },
    check: checkWith(placementInput),
    submit: (values, only) =>
      save({ id: taught.id, only, input: { ...values, batch: Number(values.batch) || null } }).then(onClose),
    fallback: 'Failed to update class. Please try again.',
  });

  return (
    <FormDialog form={form} title="Edit Label" submitLabel="Save Label" onClose={onClose}>
      <Muted>Shown wherever the class is named. It changes nobody's enrolment.</Muted>
      <FieldPairs>
        <TextField form={form} name="department" label="Department" />
        <TextField form={form} name="batch" label="Batch (Intake Year)" inputMode="numeric" />
        <TextField form={form} name="section" label="Section" />
        <TextField form={form} name="group" label="Lab Group" />
      </FieldPairs>
    </FormDialog>
  );
}
