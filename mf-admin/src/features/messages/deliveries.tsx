import { useCommand } from '@haazir/shell/sdk';
import {
  Badge,
  Button,
  Disclosure,
  formatDateTime,
  Muted,
  plural,
  Prose,
  RowList,
  useQuickAction,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { DeliveryRowFragment } from '../../../generated/graphql';

graphql(`
  fragment DeliveryRow on WebhookDelivery {
    id
    url
    type
    body
    createdAt
    state
    attempts
    error
    nextAttemptAt
  }
`);

const RESEND = graphql(`
  mutation ResendDelivery($id: ID!) {
    result: webhookDeliveryResend(id: $id) {
      __typename
    }
  }
`);

const STATES = {
  sent: ['good', 'Delivered'],
  waiting: ['caution', 'Waiting'],
  failed: ['poor', 'Failed'],
} as const;

export function Deliveries({
  deliveries,
  onChange,
}: {
  deliveries: DeliveryRowFragment[];
  onChange: () => void;
}) {
  const send = useCommand(RESEND);
  const resend = useQuickAction(
    (id: string) => send({ id }).then(onChange),
    'Failed to resend it. Please try again.',
  );
  return (
    <RowList>
      {deliveries.map(({ id, url, type, body, createdAt, state, attempts, error, nextAttemptAt }) => (
        <li key={id}>
          <Disclosure
            summary={
              <>
                <Badge tone={STATES[state][0]}>
                  {state === 'waiting' && error ? 'Retrying' : STATES[state][1]}
                </Badge>{' '}
                {type} to {new URL(url).host} · {formatDateTime(createdAt)} {error && `· ${error}`}
              </>
            }
          >
            <Muted>
              To {url}, as {id}. Tried {plural(attempts, 'time')}.{' '}
              {nextAttemptAt && `Next: ${formatDateTime(nextAttemptAt)}.`}
            </Muted>
            <Prose>{body}</Prose>
          </Disclosure>
          <Button
            variant="quiet"
            aria-label={`Resend ${type} of ${formatDateTime(createdAt)}`}
            onClick={() => resend.run(id)}
          >
            Resend
          </Button>
        </li>
      ))}
    </RowList>
  );
}
