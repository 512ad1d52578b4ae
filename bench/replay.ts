import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { setTimeout } from 'node:timers/promises';

import WebSocket from 'ws';

import { type Journey, operationOf, type Traveller } from './journeys';
import { type HttpStep, textOf } from './recorder';

/** Connections are shared, as they are behind a proxy. */
const agent = new Agent({ keepAlive: true });
/** What a page learns from one answer and sends in a later request. */
const LEARNT = /"(?:serverTime|token|secret)":"([^"]+)"/g;

const BUSY_TRIES = 10;

/** How long each operation took, by its name. */
export class Timings {
  private readonly all = new Map<string, number[]>();

  add(operation: string, ms: number): void {
    if (!this.all.get(operation)?.push(ms)) this.all.set(operation, [ms]);
  }

  of(operations: RegExp): number[] {
    return [...this.all].flatMap(([name, times]) => (operations.test(name) ? times : []));
  }
}

function send(
  url: URL,
  { method, path, headers }: HttpStep,
  authorization: string | undefined,
  body: string,
) {
  return new Promise<[IncomingMessage, Buffer]>((resolve, reject) => {
    const own = {
      ...headers,
      ...(authorization && { authorization }),
      ...(body && { 'content-length': Buffer.byteLength(body) }),
    };
    request({ host: url.hostname, port: url.port, method, path, headers: own, agent }, (answer) => {
      const chunks: Buffer[] = [];
      answer
        .on('data', (chunk: Buffer) => chunks.push(chunk))
        .on('end', () => resolve([answer, Buffer.concat(chunks)]));
    })
      .on('error', reject)
      .end(body);
  });
}

/**
 * Sends a recorded journey as someone else, each step as soon as those before it are answered, and checks every answer. The
 * page then stays open: as in the browser, a change to its classes has it read again. Gives the way to close it.
 */
export async function replay(
  gateway: string,
  journey: Journey,
  { name, session }: Traveller,
  timings = new Timings(),
) {
  const url = new URL(gateway);
  const recorded = journey.session;
  const swaps = new Map([
    [journey.name, name],
    [recorded.id, session.id],
    [`"${recorded.passCode}"`, `"${session.passCode}"`],
    [recorded.qrLink.split('#')[1] ?? '', session.qrLink.split('#')[1] ?? ''],
  ]);
  const own = (text: string) => [...swaps].reduce((all, [from, to]) => all.replaceAll(from, to), text);

  async function call(step: HttpStep): Promise<void> {
    const start = performance.now();
    const ask = () =>
      send(
        url,
        step,
        step.headers.authorization && own(step.headers.authorization),
        step.body && own(step.body),
      );
    let [answer, bytes] = await ask();
    // As the page does, and then its student. The wait counts in its time.
    for (let tries = 0; answer.statusCode === 429 && tries < BUSY_TRIES; tries++) {
      await setTimeout((1000 + 1000 * Math.random()) * Number(answer.headers['retry-after']));
      [answer, bytes] = await ask();
    }
    if (step.path !== '/graphql') return assert.ok(Number(answer.statusCode) < 400, step.path);
    timings.add(operationOf(step), performance.now() - start);
    const text = textOf(bytes, answer.headers);
    assert.ok(
      answer.statusCode === 200 && !/"errors":|"userErrors":\[\{|"alreadyMarked":true/.test(text),
      text,
    );
    const learnt = [...text.matchAll(LEARNT)];
    for (const [index, [, was = '']] of [...step.answer.matchAll(LEARNT)].entries())
      swaps.set(was, learnt[index]?.[1] ?? was);
  }

  const page = journey.steps.findLast(
    (step): step is HttpStep => step.path !== undefined && step.answer.includes('serverTime'),
  );
  const reloads: Promise<void>[] = [];
  let socket: WebSocket | undefined;
  async function tell(message: string): Promise<void> {
    if (!message.includes('connection_init')) return socket?.send(own(message));
    socket = new WebSocket(`ws://${url.host}/graphql`, 'graphql-transport-ws');
    await once(socket, 'open');
    socket.send(own(message));
    await once(socket, 'message');
    socket.on('message', (event: Buffer) => {
      assert.ok(!event.includes('"error'), event.toString());
      if (page && event.includes('classesChanged')) reloads.push(call(page));
    });
  }

  const steps: Promise<void>[] = [];
  for (const step of journey.steps)
    steps.push(
      Promise.all(step.after.flatMap((index) => steps[index] ?? [])).then(() =>
        step.path === undefined ? tell(step.body) : call(step),
      ),
    );
  await Promise.all(steps);

  return async function close(): Promise<void> {
    socket?.removeAllListeners('message').close();
    await Promise.all(reloads);
  };
}

/** Starts so many a second, whether or not the earlier ones have finished. */
export async function arrive<Result>(
  count: number,
  perSecond: number,
  start: (index: number) => Promise<Result>,
): Promise<Result[]> {
  const [began, started] = [performance.now(), [] as Promise<Result>[]];
  for (let index = 0; index < count; index++) {
    const early = began + (1000 * index) / perSecond - performance.now();
    if (early > 0) await setTimeout(early);
    started.push(start(index));
  }
  return Promise.all(started);
}
