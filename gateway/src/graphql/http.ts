import { ApolloServer, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import compress from '@fastify/compress';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { GraphQLError, type GraphQLSchema, OperationTypeNode } from 'graphql';
import { openContext } from '../domain/identity/tokens';
import type { Services } from '../domain/core/context';
import { answerFailure } from '../http/failure';
import { operations } from '../http/operation';
import { presentError, type Reporter } from './errors';
import { Scope } from './kit/scope';
import { MAX_TOKENS, overLimit, overRepeated } from './limits';
import { describeOperation } from './operation';

type HttpScope = Scope & { reporter: Reporter; request: FastifyRequest };

const rules: ApolloServerPlugin<HttpScope> = {
  requestDidStart: () =>
    Promise.resolve({
      didResolveOperation({ schema, document, operation, request, contextValue }) {
        const refusal =
          operation?.operation === OperationTypeNode.SUBSCRIPTION
            ? new GraphQLError('Subscriptions need a WebSocket, with the graphql-ws protocol.', {
                extensions: { code: 'BAD_REQUEST' },
              })
            : operation && overLimit({ schema, document, operation, variables: request.variables });
        if (operation && !refusal)
          operations.set(contextValue.request, describeOperation(operation, document));
        if (!refusal) return Promise.resolve();
        refusal.extensions.http = { status: 400 };
        return Promise.reject(refusal);
      },
      willSendResponse({ response: { body }, errors, contextValue }) {
        if (body.kind === 'single' && errors?.some(({ path }) => path)) {
          body.singleResult.errors = errors.map((error) => presentError(error, contextValue.reporter));
        }
        return Promise.resolve();
      },
    }),
};

export async function serveGraphql(
  app: FastifyInstance,
  schema: GraphQLSchema,
  services: Services,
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
  app.decorateRequest('scope');
  const preHandler = async (request: FastifyRequest, reply: FastifyReply) => {
    const { query } = Object(request.method === 'POST' ? request.body : request.query) as { query?: unknown };
    const repeated = typeof query === 'string' && overRepeated(query);
    if (repeated) return reply.status(400).send({ errors: [repeated] });
    const open = () =>
      openContext(services, { authorization: request.headers.authorization, address: request.ip });
    const reporter = { log: request.log, requestId: request.id };
    request.setDecorator<HttpScope>(
      'scope',
      Object.assign(new Scope(await open(), open), { reporter, request }),
    );
  };
  const context = (request: FastifyRequest) => Promise.resolve(request.getDecorator<HttpScope>('scope'));
  app.route({
    method: ['GET', 'POST'],
    url: '/graphql',
    preHandler,
    handler: fastifyApolloHandler(apollo, { context }),
  });
}
