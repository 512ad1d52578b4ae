import type { FastifyRequest } from 'fastify';

/** What a request to `/graphql` was for. */
export interface Operation {
  /** Its main field. Only the schema's own names can be here, so it is fit for a metric's label. */
  operation: string;
  /** What the caller named it. */
  operationName?: string;
}

export const operations = new WeakMap<FastifyRequest, Operation>();
