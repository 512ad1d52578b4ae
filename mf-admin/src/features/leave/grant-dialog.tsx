import { leaveGrantInput, rollNumbersIn } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  checkWith,
  FormDialog,
  leaveDefaults,
  LeaveFields,
  leaveInputOf,
  type LeaveValues,
  plural,
  RollOutcomeDialog,
  TextAreaField,
  useForm,
} from '@haazir/shell/ui';
import { OverrideField } from '@haazir/shell/staff';
import { useState } from 'react';
import { graphql } from '../../../generated';

const GRANT = graphql(`
  mutation GrantLeave($input: LeaveGrantInput!, $reason: String) {
    result: leaveGrant(input: $input, reason: $reason) {
      grantedCount
      notFound
    }
  }
`);

const inputOf = (values: LeaveValues & { rollNumbers: string }) => ({
  ...leaveInputOf(values),
  rollNumbers: rollNumbersIn(values.rollNumbers),
});

export function GrantDialog({
  serverTime,
  onChange,
  onClose,
}: {
  serverTime: string;
  onChange: () => void;
  onClose: () => void;
}) {
  const grant = useCommand(GRANT);
  const [outcome, setOutcome] = useState<{ grantedCount: number; notFound: string[] }>();
  const form = useForm({
    defaults: { ...leaveDefaults('duty', serverTime), rollNumbers: '', reason: '' },
    check: (values) => checkWith(leaveGrantInput)(inputOf(values)),
    submit: (values) =>
      grant({ input: inputOf(values), reason: values.reason })
        .then(setOutcome)
        .then(onChange),
    fallback: 'Failed to grant leave. Please try again.',
  });

  if (outcome)
    return (
      <RollOutcomeDialog
        title={`Leave granted to ${plural(outcome.grantedCount, 'student')}`}
        notFound={outcome.notFound}
        onClose={onClose}
      />
    );
  return (
    <FormDialog form={form} title="Grant Leave" submitLabel="Grant" onClose={onClose}>
      <TextAreaField
        form={form}
        name="rollNumbers"
        label="Roll Numbers"
        hint="Paste the team's, one a line or with commas between."
      />
      <LeaveFields form={form} />
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}
