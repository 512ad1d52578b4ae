import {
  type CountingRules,
  EFFECT_LABELS,
  EFFECTS,
  LEAVE_KINDS,
  POLICY_LABELS,
  policyInput,
} from '@haazir/schema';
import { useHost } from '@haazir/shell/sdk';
import {
  Card,
  CheckboxField,
  checkWith,
  FieldPairs,
  Form,
  Row,
  SelectField,
  SubmitButton,
  TextField,
  useForm,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { FURTHER_NUMBERS, furtherDefaults, FurtherRules } from './further-rules';

interface Props {
  policy: Required<CountingRules> & { lockedThrough: string | null };
  save: (change: { input: Partial<CountingRules>; reason: string }) => Promise<unknown>;
}

export function CountingForm({ policy, save }: Props) {
  const { notify } = useHost();

  const { countStart, weighByPeriods, dutyLeave, medicalLeave, personalLeave } = policy;
  const defaults = {
    requiredPercentage: String(policy.requiredPercentage),
    condonablePercentage: String(policy.condonablePercentage),
    countStart,
    weighByPeriods,
    dutyLeave,
    medicalLeave,
    personalLeave,
    ...furtherDefaults(policy),
    reason: '',
  };
  const form = useForm({
    defaults,
    check: (values) =>
      checkWith(policyInput)({
        ...values,
        requiredPercentage: values.requiredPercentage || NaN,
        condonablePercentage: values.condonablePercentage || NaN,
      }),
    follows: true,
    async submit({ reason, ...values }, changed): Promise<void> {
      const rules = {
        ...values,
        requiredPercentage: Number(values.requiredPercentage),
        condonablePercentage: Number(values.condonablePercentage),
        ...Object.fromEntries(FURTHER_NUMBERS.map((name) => [name, Number(values[name])])),
      };
      const input = Object.fromEntries(
        Object.entries(rules).filter(([rule]) => changed.some((name) => name === rule)),
      );
      await save({ input, reason });
      form.fields.setValue('reason', '');
      notify({ type: 'success', message: 'Rules saved. Every figure now follows them.' });
    },
    fallback: 'Failed to save the rule. Please try again.',
  });

  // Another admin may have set a lock since this page was read.
  const [needsReason, setNeedsReason] = useState(false);
  if (!needsReason && (policy.lockedThrough ?? form.errors.reason)) setNeedsReason(true);

  return (
    <Card title="Counting">
      <Form form={form}>
        <FieldPairs>
          <TextField
            form={form}
            name="requiredPercentage"
            label={POLICY_LABELS.requiredPercentage}
            inputMode="numeric"
          />
          <TextField
            form={form}
            name="condonablePercentage"
            label={POLICY_LABELS.condonablePercentage}
            inputMode="numeric"
          />
        </FieldPairs>
        <SelectField
          form={form}
          name="countStart"
          label={POLICY_LABELS.countStart}
          hint="One student's own first day is set in their class's settings."
        >
          <option value="class">The class's first session</option>
          <option value="enrollment">The student's enrolment</option>
        </SelectField>
        {LEAVE_KINDS.map((kind) => (
          <SelectField key={kind} form={form} name={`${kind}Leave`} label={POLICY_LABELS[`${kind}Leave`]}>
            {EFFECTS.map((effect) => (
              <option key={effect} value={effect}>
                It {EFFECT_LABELS[effect]}
              </option>
            ))}
          </SelectField>
        ))}
        <CheckboxField
          form={form}
          name="weighByPeriods"
          label={POLICY_LABELS.weighByPeriods}
          hint="A three-period lab then counts three times."
        />
        <FurtherRules form={form} rules={policy} />
        {needsReason && (
          <TextField
            form={form}
            name="reason"
            label="Reason for the Change"
            hint="Needed, because it changes locked days too."
          />
        )}
        <Row>
          <SubmitButton form={form}>Save Rules</SubmitButton>
        </Row>
      </Form>
    </Card>
  );
}
