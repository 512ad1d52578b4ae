import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { doChores, watchSessions } from '../../src/operations/chores';
import { atEnd } from './places';

/** A real HTTP server on loopback, as a webhook or a push service. `answer` gives the status, and may take its time. */
export async function receiver() {
  const self = {
    got: [],
    answer: () => 204,
    url: '',
    events: () => self.got.map(({ body }) => JSON.parse(body)),
  };
  const server = createServer(async (request, response) => {
    self.got.push({ path: request.url, headers: request.headers, body: await buffer(request) });
    response.writeHead(await self.answer(), { location: '/elsewhere' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => server.close().closeAllConnections());
  self.url = `http://127.0.0.1:${server.address().port}`;
  return self;
}

/** Lets the clock run on, and does what the gateway's timers would. */
export async function pass(haazir, minutes = 0) {
  haazir.clock.advance(minutes * 60_000);
  await watchSessions(haazir.services);
  await doChores(haazir.services);
  await haazir.courier.drain();
}

export const RULES_OFF = {
  mailsNotices: false,
  pushesNotices: false,
  leastSessions: 4,
  sendsStatements: false,
};

export const inboxOf = async (person) =>
  (await person.ask('{ notices { nodes { id kind title text path } } }')).nodes;

/** A mail's words, with its transfer encoding undone. */
export const wordsOf = ({ raw }) =>
  decodeURIComponent(
    raw
      .replaceAll('=\r\n', '')
      .replaceAll('%', '%25')
      .replace(/=([\dA-F]{2})/g, '%$1'),
  );
