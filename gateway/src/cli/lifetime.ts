import { join } from 'node:path';
import type { Logger } from 'pino';

const DRAIN_DEADLINE_MS = 20_000;

/** The built frontends lie beside the built gateway. */
export const DIST_DIR = join(__dirname, '..');

/** Plain words for a person at a terminal; a JSON line, like the rest of the log, for anything else. */
export function announce(log: Logger, url: string, lines: string[] = []): void {
  const headline = `Haazir is ready at ${url}`;
  if (process.stdout.isTTY) console.log(['', headline, ...lines, ''].join('\n'));
  else for (const line of [headline, ...lines]) log.child({}, { level: 'info' }).info(`${line} `);
}

/**
 * Drains on the first signal. A second one, or the deadline, ends the process at once. It also drains if the embedded
 * database has stopped, and then fails, so that a service manager starts it again.
 */
export function stopOnSignal(log: Logger, stop: () => Promise<void>, databaseStopped?: AbortSignal): void {
  let stoppingSince: number | undefined;
  const onSignal = () => {
    // npm passes on a Ctrl-C that the terminal has already sent, so an echo within a second is not a second signal.
    if (stoppingSince && Date.now() - stoppingSince > 1000) process.exit(1);
    if (stoppingSince) return;
    stoppingSince = Date.now();
    log.info('stopping');
    setTimeout(() => process.exit(1), DRAIN_DEADLINE_MS);
    stop().then(
      () => process.exit(databaseStopped?.aborted ? 1 : 0),
      (err: unknown) => {
        log.error({ err }, 'failed to stop cleanly');
        process.exit(1);
      },
    );
  };
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
  databaseStopped?.addEventListener('abort', () => {
    const sentence = `The embedded database has stopped: ${String(databaseStopped.reason)}. Mend that, and start Haazir again.`;
    log.error(sentence);
    // The log may be on the same disk, or switched off.
    console.error(sentence);
    onSignal();
  });
}
