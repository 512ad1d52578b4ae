import { ApolloServer, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import compress from '@fastify/compress';
import { ERROR_STATUSES } from '@haazir/schema';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { GraphQLError, type GraphQLSchema, OperationTypeNode } from 'graphql';
import { SEAT_HEADER } from '@haazir/schema';
import { explain } from '../domain/core/domain-error';
import { admitRead, admitRequest, Serving } from '../http/admission';
import { answerFailure } from '../http/failure';
import { operations } from '../http/operation';
import { presentError, presentFailure, type Reporter } from './errors';
import { Scope } from './kit/scope';
import { MAX_TOKENS, overLimit, overRepeated } from './limits';
import { describeOperation } from './operation';

type HttpScope = Scope & { reporter: Reporter; request: FastifyRequest };

const rules: ApolloServerPlugin<HttpScope> = {
  requestDidStart: () =>
    Promise.resolve({
      async didResolveOperation({ schema, document, operation, request, contextValue }) {
        if (!operation) return;
        const refusal =
          operation.operation === OperationTypeNode.SUBSCRIPTION
            ? new GraphQLError('Subscriptions need a WebSocket, with the graphql-ws protocol.', {
                extensions: { code: 'BAD_REQUEST' },
              })
            : overLimit({ schema, document, operation, variables: request.variables });
        if (refusal) {
          refusal.extensions.http = { status: 400 };
          throw refusal;
        }
        operations.set(contextValue.request, describeOperation(operation, document));
        if (operation.operation === OperationTypeNode.QUERY)
          contextValue.request.setDecorator('leave', await admitRead(contextValue.context));
      },
      willSendResponse({ response: { body, http }, errors, operation, contextValue }) {
        if (body.kind !== 'single' || !errors) return Promise.resolve();
        // A 429 says that the whole request can be sent again, which a mutation that has begun cannot.
        const busy = errors
          .map(({ originalError }) => explain(originalError))
          .find(({ code }) => code === 'BUSY');
        if (busy && operation?.operation === OperationTypeNode.QUERY) {
          http.status = ERROR_STATUSES.BUSY;
          http.headers.set('retry-after', String(busy.retryAfterSeconds));
          body.singleResult = { errors: [presentFailure(busy, contextValue.reporter)] };
        } else if (errors.some(({ path }) => path))
          body.singleResult.errors = errors.map((error) => presentError(error, contextValue.reporter));
        return Promise.resolve();
      },
    }),
};

export async function serveGraphql(
  app: FastifyInstance,
  schema: GraphQLSchema,
  serving: Serving,
): Promise<void> {
  const apollo = new ApolloServer<HttpScope>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    parseOptions: { maxTokens: MAX_TOKENS },
    logger: app.log,
    plugins: [
      rules,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  app.addHook('onClose', () => apollo.stop());

  // A page's answer shrinks to a tenth, which matters on a hall's Wi-Fi. A mark's is too small to be touched.
  await app.register(compress, {
    encodings: ['gzip'],
    threshold: 1024,
    globalDecompression: false,
    zlibOptions: { level: 4 },
  });

  app.setErrorHandler((error, request, reply) => {
    const { message, code } = answerFailure(error, request, reply);
    return { errors: [{ message, extensions: { code, requestId: request.id } }] };
  });

  // Opened before Apollo takes over, so that an unreachable database is answered like any other failure.
  app.decorateRequest('scope').decorateRequest('leave');
  const preHandler = async (request: FastifyRequest, reply: FastifyReply) => {
    const { authorization, [SEAT_HEADER]: seat } = request.headers;
    const admitted = await admitRequest(serving, request, reply, { authorization, seat });
    const { query } = Object(request.method === 'POST' ? request.body : request.query) as { query?: unknown };
    const repeated = typeof query === 'string' && overRepeated(query);
    if (repeated) return reply.status(400).send({ errors: [repeated] });

    const reporter = { log: request.log, requestId: request.id };
    request.setDecorator<HttpScope>('scope', Object.assign(new Scope(admitted), { reporter, request }));
  };
  const context = (request: FastifyRequest) => Promise.resolve(request.getDecorator<HttpScope>('scope'));
  const handle = fastifyApolloHandler(apollo, { context });
  app.route({
    method: ['GET', 'POST'],
    url: '/graphql',
    preHandler,
    async handler(request, reply) {
      try {
        return await handle.call(this, request, reply);
      } finally {
        request.getDecorator<(() => void) | undefined>('leave')?.();
      }
    },
  });
}
