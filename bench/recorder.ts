import { once } from 'node:events';
import { createServer, request as forward, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';

import WebSocket, { WebSocketServer } from 'ws';

interface Sent {
  /** The earlier steps that had been answered when the browser took this one. */
  after: number[];
  body: string;
}

export interface HttpStep extends Sent {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  answer: string;
}

/** A step with no path is a message on the socket. */
export type Step = HttpStep | (Sent & { path?: undefined });

export function textOf(bytes: Buffer, { 'content-encoding': encoding }: IncomingHttpHeaders): string {
  return (encoding === 'gzip' ? gunzipSync(bytes) : bytes).toString();
}

/** A proxy on loopback, which notes all that a browser sends to the gateway. What its cache spares it is not sent. */
export async function startRecorder(gateway: string) {
  let steps: Step[] = [];
  let answered: number[] = [];

  const server = createServer((request, response) => {
    const { method = 'GET', url: path = '/', headers } = request;
    const step: HttpStep = { method, path, headers, after: [...answered], body: '', answer: '' };
    const [index, own] = [steps.push(step) - 1, answered];
    void buffer(request).then((body) => {
      step.body = body.toString();
      forward(gateway + path, { method, headers }, (answer) => {
        void buffer(answer).then((bytes) => {
          if (path === '/graphql') step.answer = textOf(bytes, answer.headers);
          own.push(index);
          response.writeHead(answer.statusCode ?? 502, answer.headers).end(bytes);
        });
      }).end(body);
    });
  });

  new WebSocketServer({ server }).on('connection', (browser) => {
    const onward = new WebSocket(`${gateway.replace('http', 'ws')}/graphql`, browser.protocol);
    const opened = once(onward, 'open');
    browser.on('message', (message: Buffer) => {
      const body = message.toString();
      if (!body.includes('"ping"')) answered.push(steps.push({ after: [...answered], body }) - 1);
      void opened.then(() => onward.send(body));
    });
    onward.on('message', (message: Buffer) => browser.send(message.toString()));
    browser.on('close', () => void opened.then(() => onward.close()));
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** What has been sent since the last call. */
    take(): Step[] {
      const taken = steps;
      [steps, answered] = [[], []];
      return taken;
    },
    stop() {
      server.close().closeAllConnections();
    },
  };
}
