import { MARK_STATUSES, OUTCOME_NAMES } from '@haazir/schema';
import { useCommand } from '../../../sdk';
import { Card, formatDateTime } from '../../../ui';
import { graphql } from '../../generated';
import type { RollRequestRowFragment } from '../../generated/graphql';
import { RequestList } from './request-list';

graphql(`
  fragment RollRequestRow on RollCall {
    id
    startTime
    calledByName
    state
    answer
    decidedAt
    decidedByName
    viewerCanDecide
    class {
      id
      name
    }
    requestedMarks {
      name
      rollNumber
      status
    }
  }
`);

const DECIDE = graphql(`
  mutation DecideRoll($id: ID!, $approve: Boolean!, $answer: String, $reason: String) {
    result: rollRequestDecide(id: $id, approve: $approve, answer: $answer, reason: $reason) {
      __typename
    }
  }
`);

function describe({ requestedMarks }: RollRequestRowFragment): string {
  const named = MARK_STATUSES.flatMap((status) => {
    const students = requestedMarks.filter((mark) => mark.status === status);
    const names = students.map(({ name, rollNumber }) => (rollNumber ? `${rollNumber} ${name}` : name));
    return names.length > 0 ? `${OUTCOME_NAMES[status][1]}: ${names.join(', ')}.` : [];
  });
  return [...named, named.length > 0 ? 'Everyone else present.' : 'Everyone present.'].join(' ');
}

/** Rolls that arrived for a day that was locked by then, or too old to change. */
export function RollRequests({ rolls, onChange }: { rolls: RollRequestRowFragment[]; onChange: () => void }) {
  const decide = useCommand(DECIDE);
  if (rolls.length === 0) return null;
  return (
    <Card title={`Rolls that came late (${rolls.length})`} flush>
      <RequestList
        requests={rolls.map((roll) => ({
          ...roll,
          state: roll.state ?? 'approved',
          student: { name: roll.calledByName, rollNumber: null },
          about: `${roll.class.name} · ${formatDateTime(roll.startTime)}`,
          details: '',
          note: describe(roll),
          waitsFor: roll.viewerCanDecide ? undefined : 'approval',
        }))}
        decide={(verdict) => decide(verdict).then(onChange)}
      />
    </Card>
  );
}
