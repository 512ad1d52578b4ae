import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A relay in front of a server on loopback, whose connections can be made to stay open and say nothing. */
export async function relayTo(own, url) {
  const pairs = [];
  const server = createServer({ allowHalfOpen: true }, (near) => {
    const far = connect(Number(new URL(url).port), '127.0.0.1');
    const pair = { near, far, listens: false };
    pairs.push(pair);
    for (const socket of [near, far]) socket.on('error', () => undefined);
    near.on('data', (bytes) => (pair.listens ||= bytes.includes('listen haazir')));
    if (!relay.down) near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  own.atEnd(() => {
    for (const { near, far } of pairs) [near, far].forEach((socket) => socket.destroy());
    server.close();
  });
  const relay = {
    url: Object.assign(new URL(url), { port: String(server.address().port), search: 'sslmode=disable' }).href,
    /** New connections are silent too. */
    down: false,
    /** Breaks the silent connections, and lets new ones through. */
    restore() {
      relay.down = false;
      for (const { near, far } of pairs.splice(0)) [near, far].forEach((socket) => socket.destroy());
    },
    silence(which = Boolean) {
      for (const { near, far } of pairs.filter(which)) {
        near.unpipe(far);
        far.unpipe(near);
      }
    },
  };
  return relay;
}
