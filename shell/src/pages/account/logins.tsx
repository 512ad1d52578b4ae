import { formatDateTime } from '@haazir/schema';
import { graphql } from '../../../generated';
import { type PageQuery, useCommand, usePageQuery } from '../../../sdk';
import type { LoginsQuery } from '../../../generated/graphql';
import { Badge, Button, Card, Loaded, Muted, plural, Row, RowList, Titled, useAction } from '../../../ui';
import { useNotify } from '../../notifications/notifications';

const LOGINS = graphql(`
  query Logins {
    logins {
      id
      device
      lastUsedAt
      isCurrent
    }
  }
`);

const END = graphql(`
  mutation EndLogin($id: ID!) {
    result: loginEnd(id: $id) {
      __typename
    }
  }
`);

const LOG_OUT_OTHERS = graphql(`
  mutation LogOutOthers {
    result: accountLogOutOthers {
      count
    }
  }
`);

export const useLogins = () => usePageQuery(LOGINS, {});

export function Logins({ query, zone }: { query: PageQuery<LoginsQuery>; zone?: string }) {
  const notify = useNotify();
  const [end, endOthers] = [useCommand(END), useCommand(LOG_OUT_OTHERS)];
  const logOut = useAction(
    async (id?: string) => {
      const { count } = await (id ? end({ id }).then(() => ({ count: 1 })) : endOthers({})).finally(
        query.reload,
      );
      notify({ type: 'success', message: `Logged out of ${plural(count, 'other device')}.` });
    },
    'Failed to log out your other devices. Please try again.',
    (message) => notify({ type: 'error', message }),
  );
  const footer = (
    <Row justify="between">
      <Muted>Lost a phone, or used a shared computer?</Muted>
      <Button busy={logOut.busy} onClick={() => logOut.run()}>
        Log Out Other Devices
      </Button>
    </Row>
  );
  return (
    <Card title="Where You Are Logged In" footer={footer} flush>
      <Loaded query={query} failure="Failed to load your logins. Please try again.">
        {({ logins }) => (
          <RowList>
            {logins.map(({ id, device, lastUsedAt, isCurrent }) => (
              <li key={id}>
                <Titled title={device ?? 'Unknown device'}>
                  {!isCurrent && `Last used about ${formatDateTime(lastUsedAt, zone)}`}
                </Titled>
                {isCurrent ? (
                  <Badge tone="accent">This one</Badge>
                ) : (
                  <Button
                    variant="quietDanger"
                    aria-label={`End the login of ${device ?? 'an unknown device'}`}
                    onClick={() => logOut.run(id)}
                  >
                    End
                  </Button>
                )}
              </li>
            ))}
          </RowList>
        )}
      </Loaded>
    </Card>
  );
}
