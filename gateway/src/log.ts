import { type DestinationStream, type Logger, pino } from 'pino';
import { errorCodeOf, reasonOf } from './operator-error';

/** Named fields only: a database error also carries its query's values, which may be secrets. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };

  return {
    type: error.name,
    code: errorCodeOf(error),
    message: reasonOf(error),
    stack: error.stack?.split('\n').filter((line) => line.startsWith('    at ')),
  };
}

export function createLog(level: string, destination?: DestinationStream): Logger {
  const options = {
    level,
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label: string) => ({ level: label }) },
    serializers: { err: describeError },
  };
  return pino(options, destination);
}
