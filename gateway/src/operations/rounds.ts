import { MINUTE, SECOND } from '@haazir/schema';
import type { Logger } from 'pino';
import type { Services } from '../domain/core/context';
import { doChores, watchSessions } from './chores';
import type { Courier } from './courier';

/** Looks for retries, ended sessions and chores as they come due. Returns the way to stop, which waits for work in hand. */
export function startRounds(services: Services, courier: Courier, log: Logger): () => Promise<void> {
  let stopping = false;
  const inHand = new Map<unknown, Promise<unknown>>();
  const every = (interval: number, work: typeof doChores) =>
    setInterval(() => {
      if (inHand.has(work)) return;
      const round = work(services, () => stopping).catch((err: unknown) =>
        log.error({ err }, 'a round of notices failed'),
      );
      inHand.set(
        work,
        round.finally(() => inHand.delete(work)),
      );
    }, interval).unref();
  const timers = [
    setInterval(() => courier.look(), 5 * SECOND).unref(),
    every(10 * SECOND, watchSessions),
    every(MINUTE, doChores),
  ];
  return async () => {
    stopping = true;
    timers.forEach(clearInterval);
    await Promise.all(inHand.values());
  };
}
