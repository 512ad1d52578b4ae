import { unsentCalls, useHost, useLiveClasses, usePageQuery, useShelf } from '@haazir/shell/sdk';
import { RollDisagreements } from '@haazir/shell/staff';
import { Banner, ButtonLink, Card, Decision, formatDateTime, Muted, Stack } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { SavedRoll } from './draft';
import type { RollList } from './kept-lists';
import { countsOf, Exceptions } from './read-back';
import { rollOf } from './roll';

const ROLL_RECEIPT = graphql(`
  query RollReceipt($key: ID!) {
    serverTime
    rollCall(key: $key) {
      id
      state
      answer
      decidedAt
      decidedByName
      session {
        id
      }
    }
    rollDisagreements(first: 200) {
      nodes {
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
    }
  }
`);

function Arrival({ rollKey }: { rollKey: string }) {
  const query = usePageQuery(ROLL_RECEIPT, { key: rollKey }, { fresh: true });
  useLiveClasses(query);
  const roll = query.data?.rollCall;
  const session = roll?.session;
  const nodes = query.data?.rollDisagreements.nodes.filter((each) => each.session.id === session?.id) ?? [];
  if (!query.data) return <Banner type="info">This roll is no longer waiting on this device.</Banner>;
  if (!roll) return <Banner type="warning">This roll was discarded, and is not recorded.</Banner>;
  if (roll.state === 'pending')
    return (
      <Banner type="warning">
        Its day is locked, so the roll has been sent for approval. Follow it under Requests.
      </Banner>
    );
  if (roll.state === 'rejected')
    return (
      <Banner type="error">
        <Decision request={{ ...roll, state: roll.state }} />
      </Banner>
    );
  return (
    <>
      <Banner
        type={session ? 'success' : 'info'}
        action={session && <ButtonLink to={`/professor/sessions/${session.id}`}>Correct It</ButtonLink>}
      >
        {session ? 'The roll is recorded.' : 'The session of this roll has been deleted.'}
      </Banner>
      <RollDisagreements list={{ totalCount: nodes.length, nodes }} onChange={query.reload} />
    </>
  );
}

/** A roll that has been saved, and how far it has got. */
export function Receipt({ list, saved }: { list: RollList; saved: SavedRoll }) {
  const unsent = useShelf(unsentCalls, useHost().user.id);
  const call = unsent?.find(({ id }) => id === saved.key);
  const called = list.students.filter(({ id }) => saved.studentIds.includes(id));
  const roll = rollOf(called, saved.marks, saved.calledAt, () => undefined);
  const done = (
    <ButtonLink variant="primary" to="/professor">
      Done
    </ButtonLink>
  );
  return (
    <>
      {call && !call.refusal && (
        <Banner type="info">
          Saved on this device. It is sent by itself, whenever Haazir is open with a signal.
        </Banner>
      )}
      {unsent && !call && <Arrival rollKey={saved.key} />}
      <Card title={countsOf(roll)} footer={done}>
        <Stack>
          <Muted>Called on {formatDateTime(saved.calledAt)}</Muted>
          <Exceptions roll={roll} />
        </Stack>
      </Card>
    </>
  );
}
