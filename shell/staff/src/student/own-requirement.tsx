import { ownRequirementInput } from '@haazir/schema';
import { useState } from 'react';
import { useCommand } from '../../../sdk';
import { Button, checkWith, FormDialog, TextField, useForm } from '../../../ui';
import { graphql } from '../../generated';
import { OverrideField } from '../override-field';

const SET = graphql(`
  mutation SetOwnRequirement($studentId: ID!, $termId: ID!, $input: OwnRequirementInput, $reason: String) {
    result: ownRequirementSet(studentId: $studentId, termId: $termId, input: $input, reason: $reason) {
      __typename
    }
  }
`);

interface Props {
  studentId: string;
  termId: string;
  figures: { requiredPercentage: number; ownRequirementGround: string | null };
  onChange: () => void;
}

function RequirementDialog({
  studentId,
  termId,
  figures,
  onChange,
  onClose,
}: Props & { onClose: () => void }) {
  const save = useCommand(SET);
  const ground = figures.ownRequirementGround ?? '';
  const form = useForm({
    defaults: { percentage: ground && String(figures.requiredPercentage), ground, reason: '' },
    check: (values) => (values.percentage ? checkWith(ownRequirementInput)(values) : []),
    submit: ({ reason, ...values }) =>
      save({ studentId, termId, reason, input: values.percentage ? ownRequirementInput.parse(values) : null })
        .then(onChange)
        .then(onClose),
    fallback: 'Failed to save the rule. Please try again.',
  });
  return (
    <FormDialog form={form} title="Their Own Requirement" submitLabel="Save" onClose={onClose}>
      <TextField
        form={form}
        name="percentage"
        label="Required Percentage"
        inputMode="numeric"
        hint="For this term, in each subject and overall. Empty for the term's own."
      />
      <TextField
        form={form}
        name="ground"
        label="Ground"
        hint="Such as an order's number. The student and the office see it, and professors do not."
      />
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}

export function OwnRequirementButton(props: Props) {
  const [editing, setEditing] = useState(false);
  return (
    <>
      <Button variant="quiet" onClick={() => setEditing(true)}>
        Set Their Own Requirement
      </Button>
      {editing && <RequirementDialog {...props} onClose={() => setEditing(false)} />}
    </>
  );
}
