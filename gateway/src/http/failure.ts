import { ERROR_STATUSES } from '@haazir/schema';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { DomainError, explain } from '../domain/core/domain-error';

/** Fastify's own refusals, which come before any use case. */
function fromFramework(error: unknown, { routeOptions }: FastifyRequest): DomainError | undefined {
  if (!(error instanceof Error) || !('statusCode' in error) || typeof error.statusCode !== 'number')
    return undefined;
  if (error.statusCode === 413)
    return new DomainError(
      'TOO_LARGE',
      `The request is too large: the limit is ${routeOptions.bodyLimit / 1024 ** 2} MB.`,
    );
  if (error.statusCode >= 500) return undefined;
  return new DomainError('INVALID_INPUT', `The request cannot be read: ${error.message}.`);
}

/** Sets the status and headers for an error, logs it if it is ours, and returns what the caller may be told. */
export function answerFailure(error: unknown, request: FastifyRequest, reply: FastifyReply): DomainError {
  const failure = fromFramework(error, request) ?? explain(error);
  const status = ERROR_STATUSES[failure.code];
  if (status >= 500) request.log.error({ err: error }, 'request failed');
  if (failure.retryAfterSeconds) reply.header('retry-after', failure.retryAfterSeconds);
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  reply.status(status).type('application/json');
  return failure;
}
