import { POLICY_LABELS } from '@haazir/schema';
import { useCommand, useHost } from '@haazir/shell/sdk';
import { Card, Check, RowList, Titled, useQuickAction } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { CollegePolicyFragment, CollegePolicyInput } from '../../../generated/graphql';

graphql(`
  fragment CollegePolicy on CollegePolicy {
    id
    rotationRequired
    selfRegistration
    requiredPercentage
    condonablePercentage
    countStart
    weighByPeriods
    dutyLeave
    medicalLeave
    personalLeave
    overallPercentage
    overallCondonablePercentage
    practicalsApart
    dutyLeaveCap
    roundsBeforeComparing
    countsHalfDays
    afternoonStarts
    latesPerAbsence
    condonationCap
    markSlabs
    lockedThrough
  }
`);

export const UPDATE_POLICY = graphql(`
  mutation UpdatePolicy($input: CollegePolicyInput!, $reason: String) {
    result: collegePolicyUpdate(input: $input, reason: $reason) {
      collegePolicy {
        ...CollegePolicy
      }
    }
  }
`);

const RULES: ['rotationRequired' | 'selfRegistration', string][] = [
  [
    'rotationRequired',

    'In every new session the QR changes every 10 seconds, so a photo of it is soon useless.',
  ],
  [
    'selfRegistration',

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
    <Card title="Check-in and Registration" flush>
      <RowList>
        {RULES.map(([rule, hint]) => (
          <li key={rule}>
            <Check checked={policy[rule]} onChange={() => save.run({ [rule]: !policy[rule] })}>
              <Titled title={POLICY_LABELS[rule]}>{hint}</Titled>
            </Check>
          </li>
        ))}
      </RowList>
    </Card>
  );
}
