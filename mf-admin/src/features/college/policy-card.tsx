import { useCommand, useHost } from '@haazir/shell/sdk';
import { Card, Check, RowList, Titled, useQuickAction } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { CollegePolicyFragment, CollegePolicyInput } from '../../../generated/graphql';

graphql(`
  fragment CollegePolicy on CollegePolicy {
    id
    rotationRequired
    selfRegistration
  }
`);

const UPDATE_POLICY = graphql(`
  mutation UpdatePolicy($input: CollegePolicyInput!) {
    result: collegePolicyUpdate(input: $input) {
      collegePolicy {
        ...CollegePolicy
      }
      userErrors {
        code
        message
        field
      }
    }
  }
`);

const RULES: [keyof CollegePolicyInput, string, string][] = [
  [
    'rotationRequired',
    'Require rotating codes',
    'In every new session the QR changes every 10 seconds, so a photo of it is soon useless.',
  ],
  [
    'selfRegistration',
    'Let people register themselves',
    'Turn this off once you have imported everyone, so that nobody makes a second account.',
  ],
];

export function PolicyCard({ policy }: { policy: CollegePolicyFragment }) {
  const { notify } = useHost();
  const update = useCommand(UPDATE_POLICY);
  const save = useQuickAction(
    (input: CollegePolicyInput) =>
      update({ input }).then(() => notify({ type: 'success', message: 'Rule saved.' })),
    'Failed to save the rule. Please try again.',
  );
  return (
    <Card title="Rules" flush>
      <RowList>
        {RULES.map(([rule, label, hint]) => (
          <li key={rule}>
            <Check checked={policy[rule]} onChange={() => save.run({ [rule]: !policy[rule] })}>
              <Titled title={label}>{hint}</Titled>
            </Check>
          </li>
        ))}
      </RowList>
    </Card>
  );
}
