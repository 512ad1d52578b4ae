import {
  approvalRulesInput,
  DESKS,
  DUTY_LABELS,
  LEAVE_KINDS,
  MAX_LEAVE_STEPS,
  OUTCOME_NAMES,
} from '@haazir/schema';
import { useCommand, useHost } from '@haazir/shell/sdk';
import {
  Card,
  CheckboxField,
  Columns,
  Form,
  Muted,
  SelectField,
  Stack,
  SubmitButton,
  TextField,
  useForm,
} from '@haazir/shell/ui';
import { Link } from 'react-router';
import { graphql } from '../../../generated';
import type { ApprovalRulesFragment } from '../../../generated/graphql';

graphql(`
  fragment ApprovalRules on ApprovalRules {
    id
    changeWithinDays
    onlyOfficeCreatesClasses
    leaveRoutes {
      kind
      steps
      applyWithinDays
    }
  }
`);

const SAVE = graphql(`
  mutation SetApprovalRules($input: ApprovalRulesInput!) {
    result: approvalRulesSet(input: $input) {
      approvalRules {
        ...ApprovalRules
      }
    }
  }
`);

const STEPS = Array.from({ length: MAX_LEAVE_STEPS }, (_, index) => index);

/** Flat, by such names as `medical0` for a first step and `medicalDays`. */
type Values = Record<string, string | boolean>;

function valuesOf({
  changeWithinDays,
  onlyOfficeCreatesClasses,
  leaveRoutes,
}: ApprovalRulesFragment): Values {
  const ofRoutes = leaveRoutes.flatMap(({ kind, steps, applyWithinDays }) => [
    ...STEPS.map((index) => [kind + index, steps[index] ?? ''] as const),
    [`${kind}Days`, String(applyWithinDays ?? '')] as const,
  ]);
  return {
    changeWithinDays: String(changeWithinDays ?? ''),
    onlyOfficeCreatesClasses,
    ...Object.fromEntries(ofRoutes),
  };
}

function parsed(values: Values) {
  return approvalRulesInput.safeParse({
    ...values,
    leaveRoutes: LEAVE_KINDS.map((kind) => ({
      kind,
      steps: STEPS.flatMap((index) => values[kind + index] || []),
      applyWithinDays: values[`${kind}Days`],
    })),
  });
}

export function ApprovalsForm({ rules }: { rules: ApprovalRulesFragment }) {
  const { notify } = useHost();
  const save = useCommand(SAVE);
  const form = useForm({
    defaults: valuesOf(rules),
    follows: true,
    check: (values) =>
      (parsed(values).error?.issues ?? []).map(({ path: [name, index, part], message }) => ({
        field:
          name === 'leaveRoutes'
            ? `${LEAVE_KINDS[Number(index)]}${part === 'steps' ? 0 : 'Days'}`
            : String(name),
        message,
      })),
    async submit(values) {
      const { data: input } = parsed(values);
      if (input) await save({ input });
      notify({ type: 'success', message: 'Saved.' });
    },
    fallback: 'Failed to save the rules. Please try again.',
  });
  return (
    <Form form={form}>
      <Muted>
        Leave goes from step to step, and a step that <Link to="/admin/users/duties">nobody holds</Link> is
        passed over. With no steps, an admin decides. A request keeps the steps that it was sent with. Leave
        that the office enters from paper is granted at once.
      </Muted>
      <Columns>
        {LEAVE_KINDS.map((kind) => (
          <Card key={kind} title={OUTCOME_NAMES[kind][1]}>
            <div role="group" aria-label={OUTCOME_NAMES[kind][1]}>
              <Stack>
                {STEPS.map((index) => (
                  <SelectField key={index} form={form} name={kind + index} label={`Step ${index + 1}`}>
                    <option value="">None</option>
                    {DESKS.map((desk) => (
                      <option key={desk} value={desk}>
                        {desk === 'admin' ? 'College Admin' : DUTY_LABELS[desk]}
                      </option>
                    ))}
                  </SelectField>
                ))}
                <TextField
                  form={form}
                  name={`${kind}Days`}
                  label="Days to apply"
                  inputMode="numeric"
                  hint="After the leave's last day. Empty for no deadline."
                />
              </Stack>
            </div>
          </Card>
        ))}
      </Columns>
      <Card title="Professors">
        <Stack>
          <TextField
            form={form}
            name="changeWithinDays"
            label="Days to change a session"
            inputMode="numeric"
            hint="After that, their head of department or an admin approves each change. Empty for no limit."
          />
          <CheckboxField
            form={form}
            name="onlyOfficeCreatesClasses"
            label="Only the office creates classes"
            hint="Admins can too. Professors keep the classes that they have."
          />
        </Stack>
      </Card>
      <div>
        <SubmitButton form={form}>Save Approvals</SubmitButton>
      </div>
    </Form>
  );
}
