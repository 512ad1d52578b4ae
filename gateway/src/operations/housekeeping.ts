import { DEFAULT_ZONE, localDay, MINUTE } from '@haazir/schema';
import type { Logger } from 'pino';
import { execute, sql } from '../db/sql';
import { forgetOldClaims } from '../domain/check-in/claims';
import { forgetOldAttempts } from '../domain/core/attempts';
import { anonymousContext, type Services } from '../domain/core/context';
import { forgetOldRejections } from '../domain/enrollments/rejected';
import { forgetExpiredLinks } from '../domain/identity/links';
import { forgetOldTickets } from '../domain/identity/tickets';
import { forgetExpiredTokens } from '../domain/identity/tokens';
import { noteBrowsers } from '../domain/ledger/browsers';
import { sumSettledSessions } from '../domain/ledger/stored-sums';
import { forgetOldMessages } from '../domain/outbox/mail-queue';
import { isAnySessionRunning } from '../domain/sessions/read';
import { keepBackup, listBackups } from './automatic-backups';
import { numberChanges } from '../domain/integrations/change-feed';
import { forgetOldNotices } from '../domain/notices/inbox';

const INTERVAL = 15 * MINUTE;

/** One round. Any gateway may run it at any time. */
export async function keepHouse(
  services: Services,
  dataDir: string,
  isStopping?: () => boolean,
): Promise<void> {
  const context = anonymousContext(services);
  await sumSettledSessions(context, isStopping);
  await noteBrowsers(context, isStopping);
  await forgetOldTickets(context);
  await forgetOldAttempts(context);
  await forgetExpiredTokens(context);
  await forgetOldClaims(context);
  await forgetOldRejections(context);
  await forgetOldMessages(context);
  await forgetOldNotices(context);
  while (!isStopping?.() && (await numberChanges(context)));
  await forgetExpiredLinks(context);

  // The embedded database has no autovacuum, and one connection: its long jobs wait until no hall is checking in.
  if (services.database.engine.kind !== 'embedded' || (await isAnySessionRunning(context))) return;
  const today = localDay(services.clock.now(), DEFAULT_ZONE);
  if ((await listBackups(dataDir, 'nightly')).some((name) => name.includes(today))) return;
  await execute(context.em, sql`vacuum analyze`);
  await keepBackup(services, dataDir, 'nightly', today);
}

/** Returns the way to stop, which waits for a round in hand. Unless it `repeats`, it only sums sessions, once. */
export function startHousekeeping(
  services: Services,
  dataDir: string,
  log: Logger,
  repeats: boolean,
): () => Promise<void> {
  let stopping = false;
  const isStopping = () => stopping;
  const report = (err: unknown) => log.error({ err }, 'housekeeping failed');
  // At once, since after an upgrade or a restore reports are slow until it is done.
  let round = sumSettledSessions(anonymousContext(services), isStopping).catch(report);
  const timer = setInterval(() => {
    if (repeats) round = round.then(() => keepHouse(services, dataDir, isStopping)).catch(report);
  }, INTERVAL).unref();
  return () => {
    stopping = true;
    clearInterval(timer);
    return round;
  };
}
