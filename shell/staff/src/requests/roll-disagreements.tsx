import { OUTCOME_NAMES } from '@haazir/schema';
import { useCommand } from '../../../sdk';
import {
  Button,
  Card,
  formatDateTime,
  formatTime,
  Muted,
  Row,
  RowList,
  StudentLink,
  Titled,
  useQuickAction,
} from '../../../ui';
import { graphql } from '../../generated';
import type { DisagreementRowFragment } from '../../generated/graphql';

graphql(`
  fragment DisagreementRow on RollDisagreement {
    id
    called
    recorded {
      status
      method
      markedAt
    }
    student {
      id
      name
      rollNumber
    }
    session {
      id
      startTime
      class {
        id
        name
      }
    }
  }
`);

const RESOLVE = graphql(`
  mutation ResolveDisagreement($id: ID!, $followRoll: Boolean!) {
    result: rollDisagreementResolve(id: $id, followRoll: $followRoll) {
      __typename
    }
  }
`);

const FAILED = 'Failed to save the answer. Please try again.';

function describe({ called, recorded }: DisagreementRowFragment): string {
  if (!called) return 'Joined the class after the list was fetched, and so was not called.';
  const record = !recorded
    ? 'they have no mark'
    : recorded.method === 'hand'
      ? `they had been marked ${recorded.status} by hand`
      : `they checked in at ${formatTime(recorded.markedAt)}`;
  return `The roll says ${called}, but ${record}.`;
}

function Item({ disagreement, onChange }: { disagreement: DisagreementRowFragment; onChange: () => void }) {
  const { id, called, recorded, student, session } = disagreement;
  const resolve = useCommand(RESOLVE);
  const answer = useQuickAction((followRoll: boolean) => resolve({ id, followRoll }).then(onChange), FAILED);
  const choices = [
    [false, `Keep ${OUTCOME_NAMES[recorded?.status ?? 'absent'][1]}`],
    [true, `Mark ${OUTCOME_NAMES[called ?? 'present'][1]}`],
  ] as const;
  return (
    <li>
      <Titled
        title={
          <>
            <StudentLink student={student} />
            {student.rollNumber && ` · ${student.rollNumber}`}
          </>
        }
      >
        <div>
          {session.class.name} · {formatDateTime(session.startTime)}
        </div>
        <div>{describe(disagreement)}</div>
      </Titled>
      <Row>
        {choices.map(([followRoll, label]) => (
          <Button
            key={String(followRoll)}
            busy={answer.busy}
            aria-label={`${label}: ${student.name}`}
            onClick={() => answer.run(followRoll)}
          >
            {label}
          </Button>
        ))}
      </Row>
    </li>
  );
}

interface Props {
  list: { totalCount: number; nodes: DisagreementRowFragment[] };
  onChange: () => void;
}

/** Where a roll and the record differ, for a teacher to say which is right. */
export function RollDisagreements({ list, onChange }: Props) {
  const resolve = useCommand(RESOLVE);
  const keepAll = useQuickAction(async () => {
    for (const { id } of list.nodes) await resolve({ id, followRoll: false });
    onChange();
  }, FAILED);
  if (list.totalCount === 0) return null;
  return (
    <Card
      title={`Which is right? (${list.totalCount})`}
      actions={
        list.nodes.length > 2 && (
          <Button busy={keepAll.busy} onClick={() => keepAll.run()}>
            Keep All as Recorded
          </Button>
        )
      }
      footer={<Muted>Until you answer, what was recorded before the roll stands.</Muted>}
      flush
    >
      <RowList>
        {list.nodes.map((disagreement) => (
          <Item key={disagreement.id} disagreement={disagreement} onChange={onChange} />
        ))}
      </RowList>
    </Card>
  );
}
