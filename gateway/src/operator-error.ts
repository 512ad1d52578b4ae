/** A failure that the person running Haazir can mend. It is shown as its one sentence, with no stack. */
export class OperatorError extends Error {}

export class DirectoryInUse extends OperatorError {}

/** The cause in a few words. A database error begins with its query and ends with its row, values and all: those are left out. */
export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  const message =
    typeof error === 'object' && error !== null && 'message' in error ? String(error.message) : String(error);
  const quotesQuery = /^\s*(select|insert|update|delete|with|create|alter|drop) /i.test(message);
  const cause = quotesQuery
    ? message
        .split(/\n - (?:detail|hint): /)[0]
        ?.split(' - ')
        .at(-1)
    : message;
  return cause?.split('\n')[0]?.replace(/\.$/, '') ?? '';
}

export function errorCodeOf(error: unknown): unknown {
  return typeof error === 'object' && error !== null && 'code' in error ? error.code : undefined;
}
