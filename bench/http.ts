import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';

export interface Post {
  path: string;
  token: string;
  body: object;
}

export interface Timed {
  sentAt: number;
  answeredAt: number;
  status: number;
  text: string;
}

/** One kept-alive connection. It is a bare socket, since a heavier client would flatter every ratio. */
export async function openConnection(url: string) {
  const { hostname, port } = new URL(url);
  const socket = connect({ host: hostname, port: Number(port), noDelay: true }).setEncoding('latin1');
  await once(socket, 'connect');
  let onData: (chunk: string) => void;
  let onClose: (error: Error) => void = () => undefined;
  socket
    .on('data', (chunk: string) => onData(chunk))
    .on('close', () => onClose(new Error('The connection closed')));

  function send({ path, token, body }: Post): Promise<Timed> {
    const json = JSON.stringify(body);
    const sentAt = performance.now();
    socket.write(
      `POST ${path} HTTP/1.1\r\nhost: ${hostname}\r\nauthorization: Bearer ${token}\r\ncontent-type: application/json\r\ncontent-length: ${json.length}\r\n\r\n${json}`,
    );
    return new Promise((resolve, reject) => {
      let received = '';
      onClose = reject;
      onData = (chunk) => {
        received += chunk;
        const start = received.indexOf('\r\n\r\n') + 4;
        if (start < 4 || received.length < start + Number(/content-length: (\d+)/i.exec(received)?.[1]))
          return;
        resolve({
          sentAt,
          answeredAt: performance.now(),
          status: Number(received.slice(9, 12)),
          text: received.slice(start),
        });
      };
    });
  }
  return { send, close: () => void socket.destroy() };
}

/** Sends every post, over so many connections at once. The answers are in the posts' order. */
export async function sendAll(url: string, posts: Post[], connections: number): Promise<Timed[]> {
  const answers: Timed[] = [];
  const queue = posts.entries();
  const lines = await Promise.all(Array.from({ length: connections }, () => openConnection(url)));
  await Promise.all(
    lines.map(async (line) => {
      for (const [index, post] of queue) answers[index] = await line.send(post);
      line.close();
    }),
  );
  return answers;
}

/** A call that must succeed. With a body it is a POST. */
export async function call(
  url: string,
  token: string,
  body?: object | string,
  method = body ? 'POST' : 'GET',
): Promise<Response> {
  const response = await fetch(url, {
    method,
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: Buffer.isBuffer(body)
      ? new Uint8Array(body)
      : typeof body === 'object'
        ? JSON.stringify(body)
        : body,
  });
  if (!response.ok) assert.fail(`${url} answered ${response.status}: ${await response.text()}`);
  return response;
}

export async function json<Answer>(response: Promise<Response>): Promise<Answer> {
  return (await (await response).json()) as Answer;
}

export async function graphql<Data>(
  url: string,
  token: string,
  query: string,
  variables?: object,
): Promise<Data> {
  const { data, errors } = await json<{ data: Data; errors?: unknown }>(
    call(`${url}/graphql`, token, { query, variables }),
  );
  assert.equal(JSON.stringify(errors), undefined);
  return data;
}
