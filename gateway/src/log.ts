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

/** Lines go out together, ten times a second at least, and on exit. */
const BUFFERING = { sync: true, minLength: 8192, maxLength: 2 ** 20, periodicFlush: 100 };

/** A log that cannot be written, as on a full disk, loses its lines. It must not stop a hall from checking in. */
function standardOutput(): DestinationStream {
  const stream = pino.destination(BUFFERING).on('error', () => undefined);
  // Not pino's own flush on exit, which `sync: false` brings: that retries a failing write for ever.
  process.once('exit', () => stream.flush());
  return stream;
}

let output: DestinationStream | undefined;

export function createLog(level: string, destination?: DestinationStream): Logger {
  const options = {
    level,
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label: string) => ({ level: label }) },
    serializers: { err: describeError },
  };
  return pino(options, destination ?? (output ??= standardOutput()));
}
