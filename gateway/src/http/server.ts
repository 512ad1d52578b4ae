import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import Fastify, {
  type FastifyBaseLogger,
  type FastifyInstance,
  type FastifyServerFactory,
  LogController,
} from 'fastify';
import type { Config } from '../config';
import { OperatorError, reasonOf } from '../operator-error';
import { operations } from './operation';

const MAX_JSON_BYTES = 1024 * 1024;

const TIMEOUTS = {
  headersTimeout: 15_000,
  requestTimeout: 60_000,
  connectionsCheckingInterval: 5000,
  // Longer than a proxy keeps an idle connection, so that it is never this side that closes one in use.
  keepAliveTimeout: 130_000,
};

const SECURITY_HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'no-referrer',
};

function serverFactory({ tls }: Config): FastifyServerFactory {
  return (handler) => {
    if (!tls) return createServer(TIMEOUTS, handler);
    try {
      return createSecureServer(
        { ...TIMEOUTS, cert: readFileSync(tls.certFile), key: readFileSync(tls.keyFile) },
        handler,
      );
    } catch (error) {
      throw new OperatorError(`Cannot use TLS_CERT_FILE and TLS_KEY_FILE: ${reasonOf(error)}.`);
    }
  };
}

/** What every Haazir listener has: limits, safe headers, request ids, a log line a request, and `/healthz`. */
export function createHttpServer(config: Config, log: FastifyBaseLogger): FastifyInstance {
  const overHttps = config.tls !== undefined || config.publicUrl?.startsWith('https:');
  const headers = {
    ...SECURITY_HEADERS,
    ...(overHttps && { 'strict-transport-security': 'max-age=31536000' }),
  };
  const app = Fastify({
    serverFactory: serverFactory(config),
    loggerInstance: log,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    bodyLimit: MAX_JSON_BYTES,
    trustProxy: config.trustedProxies.length > 0 && config.trustedProxies,
    // While draining, what has already reached this gateway is still served.
    return503OnClosing: false,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
    frameworkErrors: (_error, _request, reply) => {
      reply.raw.writeHead(400, { ...headers, 'content-type': 'application/json' });
      reply.raw.end(JSON.stringify({ error: 'The address is not valid.', code: 'INVALID_INPUT' }));
    },
  });

  app.addHook('onRequest', (request, reply, done) => {
    reply.headers(headers).header('x-request-id', request.id);
    done();
  });
  app.addHook('onResponse', (request, reply, done) => {
    const { log: requestLog, method, url, ip } = request;
    // Without the query string, which in a GraphQL GET may hold anything.
    const path = url.split('?')[0];
    const level = path === '/healthz' || path === '/readyz' ? 'debug' : 'info';
    requestLog[level](
      {
        method,
        path,
        ...operations.get(request),
        status: reply.statusCode,
        ms: Math.round(reply.elapsedTime),
        ip,
      },
      'request',
    );
    done();
  });
  app.get('/healthz', () => ({ status: 'ok' }));
  return app;
}
