import { unsentCalls, useHost, useLiveClasses, usePageQuery, useShelf } from '@haazir/shell/sdk';
import { RollDisagreements } from '@haazir/shell/staff';
import {
  Banner,
  Button,
  ButtonLink,
  Card,
  ConfirmDialog,
  Decision,
  formatDateTime,
  Muted,
  Stack,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import { amend, calledAt, type SavedRoll, savedRolls } from './draft';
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
  if (!query.data) return <Banner type="info">The roll has been sent.</Banner>;
  if (!roll) return <Banner type="warning">This roll was discarded, and is not recorded.</Banner>;
  if (roll.state === 'pending')
    return (
      <Banner type="warning">
        It came too late to be recorded by itself, so the roll has been sent for approval. Follow it under
        Requests.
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
        action={session && <ButtonLink to={`/professor/sessions/${session.id}`}>Roster</ButtonLink>}
      >
        {session ? 'The roll is recorded.' : 'The session of this roll has been deleted.'}
      </Banner>
      <RollDisagreements list={{ totalCount: nodes.length, nodes }} onChange={query.reload} />
    </>
  );
}

/** A roll that has been saved, and how far it has got. */
export function Receipt({ list, saved, onLeave }: { list: RollList; saved: SavedRoll; onLeave: () => void }) {
  const { user } = useHost();
  const unsent = useShelf(unsentCalls, user.id);
  const [discarding, setDiscarding] = useState(false);
  const call = unsent?.find(({ id }) => id === saved.key);
  const called = list.students.filter(({ id }) => saved.studentIds.includes(id));
  const roll = rollOf(called, saved.marks, calledAt(saved), () => undefined);
  const done = (
    <>
      <ButtonLink variant="primary" to="/professor">
        Done
      </ButtonLink>
      <Button onClick={() => void amend(user.id, saved).then(onLeave)}>Change It</Button>
      {call && (
        <Button variant="quietDanger" onClick={() => setDiscarding(true)}>
          Discard
        </Button>
      )}
    </>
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
          <Muted>Called on {formatDateTime(calledAt(saved))}</Muted>
          <Exceptions roll={roll} />
        </Stack>
      </Card>
      {discarding && (
        <ConfirmDialog
          title="Discard Roll"
          question="Take this roll off the device, unsent? This cannot be undone."
          confirmLabel="Discard"
          fallback="Failed to discard the roll. Please try again."
          onConfirm={() =>
            unsentCalls.remove(user.id, saved.key).then(() => savedRolls.remove(user.id, saved.id))
          }
          onClose={() => setDiscarding(false)}
        />
      )}
    </>
  );
}
