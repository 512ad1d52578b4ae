import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { atEnd } from './places';

/** A real SMTP server on loopback. Put an address in `refusing`, with a reply code, to have it refused. */
export async function mailServer() {
  const inbox = [];
  const refusing = new Map();
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo: ({ address }, _session, done) =>
      done(
        refusing.has(address)
          ? Object.assign(new Error('Mailbox unavailable'), { responseCode: refusing.get(address) })
          : undefined,
      ),
    async onData(stream, { envelope }, done) {
      const raw = await text(stream);
      const secret = /set-password#([\w-]+)/.exec(raw.replaceAll('=\r\n', ''))?.[1];
      inbox.push({ to: envelope.rcptTo.map(({ address }) => address).join(), raw, secret });
      done();
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => new Promise((closed) => server.close(closed)));
  return { url: `smtp://127.0.0.1:${server.server.address().port}`, inbox, refusing };
}
