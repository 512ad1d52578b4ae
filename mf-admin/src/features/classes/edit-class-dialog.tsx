import { autoApproveInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { CheckboxField, checkWith, FormDialog, Muted, TextField, useForm } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { CollegeClassFragment } from '../../../generated/graphql';

const SET_AUTO_APPROVE = graphql(`
  mutation SetAutoApprove($id: ID!, $autoApprove: Boolean!) {
    result: classSetAutoApprove(id: $id, autoApprove: $autoApprove) {
      class {
        id
        autoApprove
      }
    }
  }
`);

export function EditClassDialog({ held, onClose }: { held: CollegeClassFragment; onClose: () => void }) {
  const save = useCommand(SET_AUTO_APPROVE);
  const form = useForm({
    defaults: {
      subject: `${held.name} (${held.subjectCode})`,
      professor: `${held.professor.name} (${held.professor.email})`,
      autoApprove: held.autoApprove,
    },
    check: checkWith(autoApproveInput),
    async submit({ autoApprove }, changed) {
      if (changed.includes('autoApprove')) await save({ id: held.id, autoApprove });
      onClose();
    },
    fallback: 'Failed to save class',
  });
  return (
    <FormDialog form={form} title="Edit Class" submitLabel="Update Class" onClose={onClose}>
      <TextField form={form} name="subject" label="Subject" readOnly />
      <TextField form={form} name="professor" label="Professor" readOnly />
      <Muted>You can only modify the auto-approval setting. Subject and professor cannot be changed.</Muted>
      <CheckboxField form={form} name="autoApprove" label="Auto-approve student enrollments" />
    </FormDialog>
  );
}
