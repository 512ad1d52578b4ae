import { useCommand } from '../../../sdk';
import { Card, Muted } from '../../../ui';
import { graphql } from '../../generated';
import type { ObjectionRowFragment } from '../../generated/graphql';
import { RequestList } from './request-list';

graphql(`
  fragment ObjectionRow on Objection {
    id
    studentId
    studentName
    rollNumber
    publicationNumber
    subjectCode
    published
    details
    state
    answer
    decidedAt
    decidedByName
    viewerCanDecide
  }
`);

const DECIDE = graphql(`
  mutation DecideObjection($id: ID!, $approve: Boolean!, $answer: String) {
    result: objectionDecide(id: $id, approve: $approve, answer: $answer) {
      __typename
    }
  }
`);

export function Objections({
  list,
  onChange,
}: {
  list: { totalCount: number; nodes: ObjectionRowFragment[] };
  onChange: () => void;
}) {
  const decide = useCommand(DECIDE);
  if (list.totalCount === 0) return null;
  return (
    <Card
      title={`Objections to published lists (${list.totalCount})`}
      footer={
        <Muted>
          Upholding one changes no mark. Those days are locked, so an admin corrects the register, and a new
          list is published.
        </Muted>
      }
      flush
    >
      <RequestList
        requests={list.nodes.map((each) => ({
          ...each,
          isObjection: true,
          student: { id: each.studentId, name: each.studentName, rollNumber: each.rollNumber },
          about: `${each.subjectCode} · list No. ${each.publicationNumber} says ${each.published ?? 'nothing'}`,
          waitsFor: each.viewerCanDecide ? undefined : 'the professor or the head',
        }))}
        decide={({ id, approve, answer }) => decide({ id, approve, answer }).then(onChange)}
      />
    </Card>
  );
}
