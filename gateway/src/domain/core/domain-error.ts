import type { ErrorCode, Problem, SheetReading } from '@haazir/schema';
import { isDatabaseUnavailable, isOverload } from '../../db/failures';

interface Details {
  field?: string | null;
  /** Complaints about further fields. */
  others?: Problem[];
  retryAfterSeconds?: number;
  /** Of a file that was refused: how far it was read, so that its sender can choose otherwise. */
  reading?: SheetReading;
}

/** A refusal that the caller can understand. Any other error is a bug, and is masked. */
export class DomainError extends Error {
  readonly problems: Problem[];
  readonly retryAfterSeconds: number | undefined;
  readonly reading: SheetReading | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    { field = null, others = [], retryAfterSeconds, reading }: Details = {},
  ) {
    super(message);
    this.problems = [{ field, message }, ...others];
    this.retryAfterSeconds = retryAfterSeconds;
    this.reading = reading;
  }
}

export function notFound(thing: string, field?: string): DomainError {
  return new DomainError('NOT_FOUND', `${thing} not found`, { field });
}

export function refuseInvalid([first, ...others]: Problem[]): void {
  if (first) throw new DomainError('INVALID_INPUT', first.message, { field: first.field, others });
}

/** What a caller may be told about any error. */
export function explain(error: unknown): DomainError {
  if (error instanceof DomainError) return error;
  if (isOverload(error))
    return new DomainError('BUSY', 'Haazir is busy just now. Please try again in a moment.', {
      retryAfterSeconds: 2,
    });
  if (isDatabaseUnavailable(error)) {
    return new DomainError(
      'UNAVAILABLE',
      'Haazir cannot reach its database just now. Please try again shortly.',
    );
  }
  return new DomainError('INTERNAL', 'Something went wrong on our side. Please try again.');
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
