import { CREDIT_CHOICES, DEFAULT_CREDITS, MAX_CREDITS, subjectInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { OverrideField } from '@haazir/shell/staff';
import { checkWith, FormDialog, SelectField, TextAreaField, TextField, useForm } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { SubjectRowFragment } from '../../../generated/graphql';

const CREATE_SUBJECT = graphql(`
  mutation CreateSubject($input: SubjectInput!) {
    result: subjectCreate(input: $input) {
      __typename
    }
  }
`);

const UPDATE_SUBJECT = graphql(`
  mutation UpdateSubject($id: ID!, $input: SubjectInput!, $only: [String!], $reason: String) {
    result: subjectUpdate(id: $id, input: $input, only: $only, reason: $reason) {
      subject {
        ...SubjectRow
      }
    }
  }
`);

const OTHER_CREDITS = Array.from({ length: 2 * MAX_CREDITS + 1 }, (_, halves) => halves / 2).filter(
  (credits) => !CREDIT_CHOICES.some((usual) => usual === credits),
);

interface Props {
  /** Left out to add one. */
  subject?: SubjectRowFragment;
  onAdded?: () => void;
  onClose: () => void;
}

export function SubjectDialog({ subject, onAdded, onClose }: Props) {
  const create = useCommand(CREATE_SUBJECT);
  const update = useCommand(UPDATE_SUBJECT);
  const form = useForm({
    defaults: {
      name: subject?.name ?? '',
      code: subject?.code ?? '',
      description: subject?.description ?? '',
      credits: String(subject?.credits ?? DEFAULT_CREDITS),
      reason: '',
    },
    check: checkWith(subjectInput),
    async submit({ reason, credits, ...values }, changed) {
      const only = changed.filter((field) => field !== 'reason');
      const input = {
        ...values,
        [Number.isInteger(Number(credits)) ? 'credits' : 'exactCredits']: Number(credits),
      };
      await (subject ? update({ id: subject.id, input, only, reason }) : create({ input }).then(onAdded));
      onClose();
    },
    fallback: 'Failed to save subject',
  });

  return (
    <FormDialog
      form={form}
      title={subject ? 'Edit Subject' : 'Add New Subject'}
      submitLabel={subject ? 'Update Subject' : 'Add Subject'}
      onClose={onClose}
    >
      <TextField form={form} name="name" label="Subject Name" />
      <TextField form={form} name="code" label="Subject Code" autoCapitalize="characters" />
      <TextAreaField form={form} name="description" label="Description" hint="Optional." />
      <SelectField form={form} name="credits" label="Credits">
        {CREDIT_CHOICES.map((credits) => (
          <option key={credits}>{credits}</option>
        ))}
        <optgroup label="Other">
          {OTHER_CREDITS.map((credits) => (
            <option key={credits}>{credits}</option>
          ))}
        </optgroup>
      </SelectField>
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}
