import { setTimeout } from 'node:timers/promises';
import { SECOND } from '@haazir/schema';
import type { Logger } from 'pino';
import type { Config } from '../config';
import { anonymousContext, type Services } from '../domain/core/context';
import { topics } from '../domain/core/topics';
import { writeLinkMail } from '../domain/identity/link-mail';
import { deliverNext, type MailKinds, type Send } from '../domain/outbox/delivery';
import { failureOf, openTransport } from './smtp';

const INTERVAL = 30 * SECOND;
/** A mail that is still going after this is left to its lease, and tried again. */
const STOP_WAIT = 15 * SECOND;

const KINDS: MailKinds = { activation: writeLinkMail, reset: writeLinkMail };

export interface Mailer {
  /** Resolves once all that is due has been tried. */
  drain(): Promise<void>;
  stop(): Promise<void>;
}

/** Sends what waits in the database: when some is queued, and twice a minute for retries. */
export function startMailer(services: Services, settings: NonNullable<Config['mail']>, log: Logger): Mailer {
  const transport = openTransport(settings);
  const send: Send = async (message) => {
    try {
      await transport.sendMail({ ...message, from: settings.from });
      return undefined;
    } catch (error) {
      log.warn({ err: error }, 'a mail was not sent');
      return failureOf(error);
    }
  };

  let stopped = false;
  let round = Promise.resolve();
  async function sendAll() {
    let more = true;
    while (more && !stopped) more = await deliverNext(anonymousContext(services), KINDS, send);
  }
  const drain = () =>
    (round = round.then(sendAll).catch((err: unknown) => log.error({ err }, 'sending mail failed')));

  const timer = setInterval(() => void drain(), INTERVAL).unref();
  const unsubscribe = services.database.engine.events.subscribe(topics.mail, () => void drain());
  return {
    drain,
    async stop() {
      stopped = true;
      clearInterval(timer);
      unsubscribe();
      await Promise.race([round, setTimeout(STOP_WAIT, undefined, { ref: false })]);
      transport.close();
    },
  };
}
