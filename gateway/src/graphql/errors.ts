import type { FastifyBaseLogger } from 'fastify';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { explain } from '../domain/core/domain-error';

export interface Reporter {
  log: FastifyBaseLogger;
  requestId: string;
}

/** Any failure of ours as a top-level error. A bug is logged and masked. */
export function presentFailure(cause: unknown, { log, requestId }: Reporter): GraphQLFormattedError {
  const { code, message, problems } = explain(cause);
  const isOurs = code === 'INTERNAL' || code === 'UNAVAILABLE';
  if (isOurs) log.error({ err: cause }, 'operation failed');
  return {
    message,
    extensions: { code, field: problems[0]?.field ?? undefined, requestId: isOurs ? requestId : undefined },
  };
}

/** An error with a path came from running a field. One without is about the request itself, and is safe to show. */
export function presentError(error: GraphQLError, reporter: Reporter): GraphQLFormattedError {
  if (!error.path) return error.toJSON();
  return { ...error.toJSON(), ...presentFailure(error.originalError ?? error, reporter) };
}
