import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { serveBuild } from './assets';

// The editor sets inline styles and embeds its fonts. Scripts are held to this origin, as everywhere.
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src data:; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

/** GraphiQL, bundled so that it works with no internet. */
export async function serveExplorer(app: FastifyInstance, directory: string): Promise<void> {
  await serveBuild(app, directory, '/explorer');
  app.get('/explorer', async (_request, reply) =>
    reply
      .header('content-security-policy', POLICY)
      .type('text/html; charset=utf-8')
      .send(await readFile(join(directory, 'index.html'))),
  );
}
