import { createServer, type Server } from 'node:http';
import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { operations } from './operation';

/** Measures the app, and returns a server for the figures. It has a port of its own, so no proxy exposes it. */
export function createMetricsServer(app: FastifyInstance, countSockets: () => number): Server {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const requests = new Histogram({
    name: 'haazir_http_request_duration_seconds',
    help: 'Time to answer an HTTP request.',
    labelNames: ['method', 'route', 'operation', 'status'],
    registers: [registry],
  });
  const sockets = new Gauge({
    name: 'haazir_open_sockets',
    help: 'Open GraphQL sockets.',
    registers: [registry],
  });

  app.addHook('onResponse', (request, reply, done) => {
    const { method, routeOptions } = request;
    const named = operations.get(request);
    requests.observe(
      {
        method,
        route: routeOptions.url ?? 'other',
        ...(named && { operation: named.operation }),
        status: reply.statusCode,
      },
      reply.elapsedTime / 1000,
    );
    done();
  });

  return createServer((request, response) => {
    if (request.url !== '/metrics') {
      response.writeHead(404).end();
      return;
    }
    sockets.set(countSockets());
    void registry
      .metrics()
      .then((text) => response.writeHead(200, { 'content-type': registry.contentType }).end(text));
  });
}
