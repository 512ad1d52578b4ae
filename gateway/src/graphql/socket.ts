import {
  type DocumentNode,
  type ExecutionArgs,
  getOperationAST,
  GraphQLError,
  type GraphQLSchema,
  OperationTypeNode,
  parse,
  validate,
} from 'graphql';
import { CloseCode, type Context as Connection, type SubscribePayload } from 'graphql-ws';
import { type Extra, useServer } from 'graphql-ws/use/ws';
import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { WebSocketServer } from 'ws';
import type { Services } from '../domain/core/context';
import { topics } from '../domain/core/topics';
import { openContext } from '../domain/identity/tokens';
import { presentError, presentFailure, type Reporter } from './errors';
import { FeedScope } from './kit/feed';
import { MAX_TOKENS, overLimit, overRepeated } from './limits';

const MAX_MESSAGE_BYTES = 64 * 1024;
const MAX_SUBSCRIPTIONS = 20;
const MAX_SOCKETS_AN_ACCOUNT = 50;
const MAX_KNOWN = 50;
// 200 sockets a second, or more if that would take over ten seconds.
const [LEAVING_A_TURN, TURN_MS, MOST_TURNS] = [20, 100, 100];
const GOING_AWAY = 1001;
const TRY_AGAIN_LATER = 1013;

type Client = Connection<Record<string, unknown> | undefined, Extra>;

interface Options {
  schema: GraphQLSchema;
  services: Services;
  log: Logger;
}

function refusal(message: string, code: string): GraphQLError[] {
  return [new GraphQLError(message, { extensions: { code } })];
}

/** graphql-ws skips Apollo's plug-ins, so the same checks are made here. */
function check(
  schema: GraphQLSchema,
  known: Map<string, DocumentNode>,
  payload: SubscribePayload,
): ExecutionArgs | readonly GraphQLError[] {
  const { query, operationName, variables } = payload;
  const document = known.get(query) ?? parse(query, { maxTokens: MAX_TOKENS });
  if (!known.has(query)) {
    const repeated = overRepeated(query);
    const errors = repeated ? [repeated] : validate(schema, document);
    if (errors.length > 0) return errors;
    if (known.size >= MAX_KNOWN) known.clear();
    known.set(query, document);
  }
  const operation = getOperationAST(document, operationName);
  if (operation?.operation !== OperationTypeNode.SUBSCRIPTION) {
    return refusal(
      'The socket takes subscriptions only. Send queries and mutations over HTTP.',
      'BAD_REQUEST',
    );
  }
  const tooMuch = overLimit({ schema, document, operation, variables });
  return tooMuch ? [tooMuch] : { schema, document, operationName, variableValues: variables };
}

export function createSocketServer(server: Server, { schema, services, log }: Options) {
  const sockets = new WebSocketServer({ noServer: true, path: '/graphql', maxPayload: MAX_MESSAGE_BYTES });
  server.on('upgrade', (request, socket, head) => {
    sockets.handleUpgrade(request, socket, head, (client) => sockets.emit('connection', client, request));
  });

  // Thousands of phones send the same text, which is checked, and kept, once.
  const known = new Map<string, DocumentNode>();
  const open = ({ connectionParams, extra }: Client) =>
    openContext(services, {
      authorization: connectionParams?.authorization ?? connectionParams?.Authorization,
      seat: connectionParams?.seat,
      address: extra.request.socket.remoteAddress,
    });

  const reporter = (): Reporter => {
    const requestId = randomUUID();
    return { requestId, log: log.child({ reqId: requestId }) };
  };

  /** Whose token it is. Closes the socket if it is nobody's, or if that cannot be found out just now. */
  async function verify(client: Client): Promise<string | undefined> {
    const context = await open(client).catch(() => undefined);
    if (!context) client.extra.socket.close(TRY_AGAIN_LATER, 'Try again later');
    else if (!context.actor) client.extra.socket.close(CloseCode.Forbidden, 'Forbidden');
    return context?.actor?.id;
  }

  useServer(
    {
      async onConnect(client) {
        const { socket } = client.extra;
        const userId = await verify(client);
        if (!userId || socket.readyState !== socket.OPEN) return false;
        const { events } = services.database.engine;
        if (events.listenerCount(topics.access(userId)) >= MAX_SOCKETS_AN_ACCOUNT) {
          socket.close(TRY_AGAIN_LATER, 'Too many sockets');
          return false;
        }
        socket.once(
          'close',
          events.subscribe(topics.access(userId), () => void verify(client)),
        );
        return true;
      },
      async onSubscribe(client, _id, payload) {
        if (Object.keys(client.subscriptions).length > MAX_SUBSCRIPTIONS) {
          return refusal(`One socket may hold ${MAX_SUBSCRIPTIONS} subscriptions at most.`, 'TOO_LARGE');
        }
        try {
          const checked = check(schema, known, payload);
          if (!('schema' in checked)) return checked;
          return {
            ...checked,
            contextValue: new FeedScope(await open(client), services.database.engine.events, () =>
              open(client),
            ),
          };
        } catch (error) {
          if (error instanceof GraphQLError) return [error];
          const { message, extensions } = presentFailure(error, reporter());
          return [new GraphQLError(message, { extensions })];
        }
      },
      onNext: (_client, _id, _payload, _args, { data, errors }) =>
        errors && { data, errors: errors.map((error) => presentError(error, reporter())) },
      // A feed that ends in a refusal throws it, bare, with no path.
      onError: (_client, _id, _payload, errors) =>
        errors.map((error) =>
          error.originalError && !(error.originalError instanceof GraphQLError)
            ? presentFailure(error.originalError, reporter())
            : error.toJSON(),
        ),
    },
    sockets,
  );

  return {
    count: () => sockets.clients.size,
    /** Sends the clients away, to reconnect to another gateway or to this one's successor: a few at a time, so that they do not all arrive there at once. */
    async close(): Promise<void> {
      const closed = new Promise((resolve) => sockets.close(resolve));
      const leaving = [...sockets.clients];
      const atOnce = Math.max(LEAVING_A_TURN, Math.ceil(leaving.length / MOST_TURNS));
      while (leaving.length > 0) {
        for (const client of leaving.splice(0, atOnce)) client.close(GOING_AWAY, 'Going away');
        if (leaving.length > 0) await sleep(TURN_MS);
      }
      const impatience = setTimeout(() => sockets.clients.forEach((client) => client.terminate()), 1000);
      await closed;
      clearTimeout(impatience);
    },
  };
}
