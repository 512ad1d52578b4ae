import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { join } from 'node:path';
import { sendSmallFile } from './small-files';

const A_DAY = 'public, max-age=86400';
const FOREVER = 'public, max-age=31536000, immutable';

/**
 * Serves one built frontend's files. Everything under `assets/` has its hash in its name, and is kept forever;
 * icons are kept for a day, and a remote's manifest never. The files are public, so a shell on any origin may load them.
 */
export async function serveBuild(app: FastifyInstance, directory: string, prefix: string): Promise<void> {
  await app.register(async (scope) => {
    await scope.register(fastifyStatic, {
      root: directory,
      serve: false,
      preCompressed: true,
      cacheControl: false,
    });
    scope.addHook('onSend', (request, reply, _payload, done) => {
      const immutable = request.routeOptions.url?.endsWith('/assets/*') && reply.statusCode < 400;
      if (immutable) reply.header('cache-control', FOREVER);
      reply.header('access-control-allow-origin', '*').header('vary', 'Accept-Encoding');
      done();
    });
    scope.get<{ Params: { '*': string } }>(`${prefix}/assets/*`, (request, reply) =>
      reply.sendFile(request.params['*'], join(directory, 'assets')),
    );
    scope.get(`${prefix}/mf-manifest.json`, (_request, reply) =>
      sendSmallFile(reply, join(directory, 'mf-manifest.json'), 'application/json'),
    );
    for (const file of [
      'app.webmanifest',
      'favicon.svg',
      'old-browser.html',
      'icon-192.png',
      'icon-512.png',
    ]) {
      scope.get(`${prefix}/${file}`, (_request, reply) =>
        reply.header('cache-control', file.endsWith('.html') ? 'no-store' : A_DAY).sendFile(file),
      );
    }
  });
}
