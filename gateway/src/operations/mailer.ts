import { SECOND } from '@haazir/schema';
import { createTransport } from 'nodemailer';
import type { Logger } from 'pino';
import { anonymousContext, type Services } from '../domain/core/context';
import { topics } from '../domain/core/topics';
import { deliverNext, type Send } from '../domain/mail/delivery';
import { reasonOf } from '../operator-error';

const INTERVAL = 30 * SECOND;
const TIMEOUTS = { connectionTimeout: 10 * SECOND, greetingTimeout: 10 * SECOND, socketTimeout: 15 * SECOND };

export interface Mailer {
  /** Resolves once all that is due has been tried. */
  drain(): Promise<void>;
  stop(): Promise<void>;
}

/** Sends what waits in the database: when some is queued, and twice a minute for retries. */
export function startMailer(
  services: Services,
  { url, from }: { url: string; from: string },
  log: Logger,
): Mailer {
  const withTimeouts = new URL(url);
  for (const [name, value] of Object.entries(TIMEOUTS))
    if (!withTimeouts.searchParams.has(name)) withTimeouts.searchParams.set(name, String(value));
  const transport = createTransport(withTimeouts.href);

  const send: Send = async (message) => {
    try {
      await transport.sendMail({ ...message, from });
      return undefined;
    } catch (error) {
      log.warn({ err: error }, 'a mail was not sent');
      // Only a refusal of the recipient is final. A refused login or sender is the operator's to mend.
      const { command, responseCode = 0 } = error as { command?: string; responseCode?: number };
      return {
        error: reasonOf(error).slice(0, 300),
        permanent: command === 'RCPT TO' && responseCode >= 500,
      };
    }
  };

  let stopped = false;
  let round = Promise.resolve();
  async function sendAll() {
    let more = true;
    while (more && !stopped) more = await deliverNext(anonymousContext(services), send);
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
      await round;
      transport.close();
    },
  };
}
