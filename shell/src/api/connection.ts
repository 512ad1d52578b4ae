import { ApolloClient, ApolloLink, CombinedGraphQLErrors, HttpLink, InMemoryCache } from '@apollo/client';
import { ErrorLink } from '@apollo/client/link/error';
import { GraphQLWsLink } from '@apollo/client/link/subscriptions';
import { SEAT_HEADER } from '@haazir/schema';
import { OperationTypeNode } from 'graphql';
import { createContext, use } from 'react';
import { timeout } from 'rxjs';
import { clearLoginOf } from '../auth/stored-login';
import { fetchUntilServed } from './busy';
import { READ_DEADLINE_MS, WRITE_DEADLINE_MS } from './deadline';
import { fileTransfers } from './files';
import { createSocket } from './socket';

/** Everything that carries one login's token. Remotes get its abilities, and never the token. */
interface Connection {
  client: ApolloClient;
  files: ReturnType<typeof fileTransfers>;
  isConnected: () => boolean;
  watch: (onChange: () => void) => () => void;
  /** Starts following the browser's state, and returns the way to stop. */
  open: () => () => void;
}

const deadline = new ApolloLink((operation, forward) =>
  forward(operation).pipe(
    timeout(operation.operationType === OperationTypeNode.MUTATION ? WRITE_DEADLINE_MS : READ_DEADLINE_MS),
  ),
);

/** With the seat `teaching`, the gateway leaves a professor's duties out of account. */
export function connectTo(gateway: string, token: string | undefined, seat?: 'teaching'): Connection {
  const authorization = `Bearer ${token}`;
  const watchers = new Set<() => void>();
  let connected = true;
  function setConnected(value: boolean) {
    connected = value;
    for (const watcher of watchers) watcher();
  }

  // Events are hints, and some may have been missed: whatever is on screen is read again.
  const catchUp = () => void client.refetchQueries({ include: 'active' }).catch(() => undefined);
  // A subscription that says when its page was read is told by the gateway what it has missed. Any other is not.
  let mayMissEvents = false;
  const socket = createSocket(
    gateway,
    { authorization, seat },
    {
      onUp() {
        setConnected(true);
        if (mayMissEvents) catchUp();
      },
      onDown: () => setConnected(false),
      onRefused: () => clearLoginOf(token),
    },
  );

  const signOutOn401 = new ErrorLink(({ error }) => {
    const refused =
      CombinedGraphQLErrors.is(error) &&
      error.errors.some(({ extensions }) => extensions?.code === 'UNAUTHENTICATED');
    if (refused) clearLoginOf(token);
  });
  const transport = ApolloLink.split(
    ({ operationType }) => operationType === OperationTypeNode.SUBSCRIPTION,
    new ApolloLink((operation, forward) => {
      mayMissEvents ||= !operation.variables.since;
      return forward(operation);
    }).concat(new GraphQLWsLink(socket)),
    deadline.concat(
      new HttpLink({
        uri: `${gateway}/graphql`,
        headers: { ...(token && { authorization }), ...(seat && { [SEAT_HEADER]: seat }) },
        fetch: fetchUntilServed,
      }),
    ),
  );
  const client = new ApolloClient({ link: signOutOn401.concat(transport), cache: new InMemoryCache() });

  return {
    client,
    files: fileTransfers(gateway, token),
    isConnected: () => connected,
    watch(onChange) {
      watchers.add(onChange);
      return () => void watchers.delete(onChange);
    },
    open() {
      const onVisible = () => document.visibilityState === 'visible' && catchUp();
      const onOffline = () => socket.terminate();
      document.addEventListener('visibilitychange', onVisible);
      addEventListener('offline', onOffline);
      return () => {
        document.removeEventListener('visibilitychange', onVisible);
        removeEventListener('offline', onOffline);
      };
    },
  };
}

export const ConnectionContext = createContext<Connection | null>(null);

export function useConnection(): Connection {
  const connection = use(ConnectionContext);
  if (!connection) throw new Error('The connection has not been provided');
  return connection;
}
