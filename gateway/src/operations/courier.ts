import { SECOND } from '@haazir/schema';
import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Config } from '../config';
import { anonymousContext, type Context, type Services } from '../domain/core/context';
import { topics } from '../domain/core/topics';
import { writeGuardianMail } from '../domain/guardians/mail';
import { writeLinkMail } from '../domain/identity/link-mail';
import { writeWebhook } from '../domain/integrations/webhooks';
import { writeNoticeMail, writePush } from '../domain/notices/writers';
import {
  type Channel,
  deliverNext,
  dueReceivers,
  type Mail,
  type Post,
  type Writer,
} from '../domain/outbox/delivery';
import type { MailKind } from '../domain/outbox/mail-queue';
import { post } from './post';
import { failureOf, openTransport } from './smtp';

/** A mail that is still going after this is left to its lease, and tried again. */
const STOP_WAIT = 15 * SECOND;
/** A mail server that takes nothing is left alone for this long, unless more is queued. */
const SERVER_REST = 30 * SECOND;

const MAIL_WRITERS: Record<MailKind, Writer<Mail>> = {
  activation: writeLinkMail,
  reset: writeLinkMail,
  notice: writeNoticeMail,
  guardian: writeGuardianMail,
};

export interface Courier {
  /** For a timer, which finds what has come due. */
  look(): void;
  /** Resolves once all that is due has been tried. */
  drain(): Promise<void>;
  stop(): Promise<void>;
}

/** Sends what waits in the outbox. Each receiver has a loop of its own, so one that hangs delays no other. */
export function startCourier(services: Services, { mail }: Config, log: Logger): Courier {
  const transport = mail && openTransport(mail);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const report = (err: unknown) => log.error({ err }, 'sending failed');

  async function sendMail(message: Mail) {
    try {
      await transport?.sendMail({ ...message, from: mail?.from });
      return undefined;
    } catch (error) {
      log.warn({ err: error }, 'a mail was not sent');
      return failureOf(error);
    }
  }
  const writeMail: Writer<Mail> = (context, queued) => MAIL_WRITERS[queued.kind as MailKind](context, queued);
  const poster = (allowsPrivate: boolean) => (message: Post) => post(message, allowsPrivate, stopping.signal);
  const { push, webhooksAllowPrivate } = services.site;
  const deliver: Record<Channel, (context: Context, receiver: string) => Promise<boolean>> = {
    mail: (context, to) => deliverNext(context, { channel: 'mail', write: writeMail, send: sendMail }, to),
    push: (context, to) =>
      deliverNext(
        context,
        { channel: 'push', write: writePush, send: poster(push.origins.includes(to)) },
        to,
      ),
    webhook: (context, to) =>
      deliverNext(
        context,
        { channel: 'webhook', write: writeWebhook, send: poster(webhooksAllowPrivate) },
        to,
      ),
  };

  const loops = new Map<string, { done: Promise<void>; again: boolean }>();
  let mailRestsUntil = 0;
  function serve(channel: Channel, receiver: string): void {
    const running = loops.get(receiver);
    if (running) return void (running.again = true);
    const loop = { again: true, done: Promise.resolve() };
    loops.set(receiver, loop);
    loop.done = (async () => {
      while (loop.again && !stopping.signal.aborted) {
        loop.again = false;
        if (await deliver[channel](anonymousContext(services), receiver)) loop.again = true;
      }
      if (channel === 'mail') mailRestsUntil = Date.now() + SERVER_REST;
    })()
      .catch(report)
      .finally(() => loops.delete(receiver));
  }

  let looking = Promise.resolve();
  function look(withMail: boolean): Promise<void> {
    const serveDue = async () => {
      for (const { channel, receiver } of stopping.signal.aborted
        ? []
        : await dueReceivers(anonymousContext(services)))
        if (channel !== 'mail' || withMail) serve(channel, receiver);
    };
    return (looking = looking.then(serveDue).catch(report));
  }
  const finished = () => Promise.all([...loops.values()].map(({ done }) => done));

  const unsubscribe = services.database.engine.events.subscribe(topics.outbox, () => void look(true));
  return {
    look: () => void look(Date.now() >= mailRestsUntil && !loops.has('mail')),
    drain: async () => void (await look(true).then(finished)),
    async stop() {
      stopping.abort();
      unsubscribe();
      await Promise.race([looking.then(finished), setTimeout(STOP_WAIT, undefined, { ref: false })]);
      transport?.close();
    },
  };
}
