import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { atEnd } from './places';

const refusal = (reply) =>
  reply &&
  Object.assign(new Error(String(reply).slice(4) || 'Mailbox unavailable'), {
    responseCode: parseInt(reply),
  });

/**
 * A real SMTP server on loopback. Put an address in `refusing`, with a reply or its code, to have it refused. `hooks` may
 * refuse the sender, or hold back the acceptance of a message.
 */
export async function mailServer(options = {}) {
  const inbox = [];
  const refusing = new Map();
  const hooks = { senderReply: undefined, beforeAccepting: undefined };
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    ...options,
    onMailFrom: (_address, _session, done) => done(refusal(hooks.senderReply)),
    onRcptTo: ({ address }, _session, done) => done(refusal(refusing.get(address))),
    async onData(stream, { envelope }, done) {
      const raw = await text(stream);
      const secret = /set-password#([\w-]+)/.exec(raw.replaceAll('=\r\n', ''))?.[1];
      inbox.push({ to: envelope.rcptTo.map(({ address }) => address).join(), raw, secret });
      await hooks.beforeAccepting?.();
      done();
    },
  });
  server.on('error', () => undefined);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => new Promise((closed) => server.close(closed)));
  return { url: `smtp://127.0.0.1:${server.server.address().port}`, inbox, refusing, hooks };
}
