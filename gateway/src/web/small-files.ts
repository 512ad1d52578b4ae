import { readFileSync, statSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

import type { FastifyReply } from 'fastify';

const kept = new Map<string, { version: string; plain: Buffer; packed: Buffer }>();

/** For the few files that every opening of a page asks for: from memory, unless a deployment has just changed them. */
export function sendSmallFile(reply: FastifyReply, path: string, type: string): FastifyReply {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found)
    return reply.status(404).send({ error: 'There is nothing at this address.', code: 'NOT_FOUND' });
  const version = `${found.ino} ${found.ctimeMs} ${found.size}`;
  let file = kept.get(path);
  if (file?.version !== version) {
    const plain = readFileSync(path);
    file = { version, plain, packed: gzipSync(plain, { level: 9 }) };
    kept.set(path, file);
  }
  reply.type(`${type}; charset=utf-8`);
  return reply.request.headers['accept-encoding']?.includes('gzip')
    ? reply.header('content-encoding', 'gzip').send(file.packed)
    : reply.send(file.plain);
}
