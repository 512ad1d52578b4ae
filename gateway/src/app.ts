import cors from '@fastify/cors';
import { type DemoAccount, REMOTE_NAMES } from '@haazir/schema';
import type { FastifyInstance } from 'fastify';
import type { Server } from 'node:http';
import { join } from 'node:path';
import type { Logger } from 'pino';
import type { Config } from './config';
import { executeUrgently, sql } from './db/sql';
import type { Services } from './domain/core/context';
import { serveGraphql } from './graphql/http';
import { buildGraphqlSchema } from './graphql/schema';
import { createSocketServer } from './graphql/socket';
import { closerOf } from './http/closer';
import { createMetricsServer } from './http/metrics';
import { createHttpServer } from './http/server';
import { serveRest } from './rest/serve';
import { createLanes } from './scheduling/lanes';
import { allowShellsCookies, serveSignOn } from './sign-on/serve';
import { serveBuild } from './web/assets';
import { serveExplorer } from './web/explorer';
import { serveShell } from './web/shell';

interface AppOptions {
  config: Config;
  services: Services;
  log: Logger;
  /** The folder that holds the built shell and remotes. */
  distDir: string;
  demoAccounts?: DemoAccount[];
}

export interface App {
  http: FastifyInstance;
  metrics: Server | undefined;
  /** Turns unready, sends sockets away, and finishes the requests in hand. */
  drain(): Promise<void>;
}

/** The whole gateway, not yet listening. */
export async function createApp({ config, services, log, distDir, demoAccounts }: AppOptions): Promise<App> {
  const http = createHttpServer(config, log);
  const schema = buildGraphqlSchema();
  const sockets = createSocketServer(http.server, { schema, services, log });
  const metrics = config.metrics && createMetricsServer(http, sockets.count);
  const close = closerOf(http.server);
  let draining = false;

  allowShellsCookies(http, config);
  await http.register(cors, {
    origin: [config.publicUrl ?? [], config.corsOrigins].flat(),
    methods: ['GET', 'POST', 'PUT', 'DELETE'],
    exposedHeaders: ['content-disposition', 'retry-after', 'x-request-id'],
    maxAge: 7200,
  });
  http.get('/readyz', async (_request, reply) => {
    const reached = await executeUrgently(services.database.orm.em.fork(), sql`select 1`).catch(() => null);
    if (reached && !draining) return { status: 'ready' };
    return reply.status(503).send({ status: draining ? 'draining' : 'database unreachable' });
  });
  await serveShell(http, { config, directory: join(distDir, 'shell'), demoAccounts });
  for (const name of REMOTE_NAMES) await serveBuild(http, join(distDir, name), `/remotes/${name}`);
  await serveExplorer(http, join(distDir, 'explorer'));
  const serving = { services, lanes: createLanes() };
  await http.register((scope) => serveGraphql(scope, schema, serving));
  await http.register((scope) => serveRest(scope, serving));
  await http.register((scope) => serveSignOn(scope, config, serving));
  await http.ready();

  async function drain() {
    draining = true;
    metrics?.close();
    metrics?.closeAllConnections();
    // Requests are still served while the sockets leave, which gives a proxy time to notice.
    await sockets.close();
    await close();
    await http.close();
  }
  let drained: Promise<void> | undefined;
  return { http, metrics, drain: () => (drained ??= drain()) };
}
