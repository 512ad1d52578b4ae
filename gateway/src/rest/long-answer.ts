import { Readable } from 'node:stream';

import { inParts } from '../scheduling/in-turns';
import { nextTurn } from '../scheduling/next-turn';

const ITEMS_A_TURN = 1000;

/** A list in an answer, to be sent while it is read. */
export class LongList<Item> {
  constructor(readonly parts: AsyncIterable<Item[]> | Iterable<Item[]>) {}
}

function isLong(value: unknown): value is LongList<unknown> | unknown[] {
  return value instanceof LongList || (Array.isArray(value) && value.length > ITEMS_A_TURN);
}

async function* jsonOf(answer: object): AsyncGenerator<string> {
  let before = '{';
  for (const [key, value] of Object.entries<unknown>({ ...answer })) {
    if (value === undefined) continue;
    yield `${before}${JSON.stringify(key)}:${isLong(value) ? '[' : JSON.stringify(value)}`;
    before = ',';
    if (!isLong(value)) continue;
    let comma = '';
    for await (const items of value instanceof LongList ? value.parts : inParts(value, ITEMS_A_TURN)) {
      if (items.length === 0) continue;
      yield comma + JSON.stringify(items).slice(1, -1);
      comma = ',';
      await nextTurn();
    }
    yield ']';
  }
  yield '}';
}

/** REST lists are whole. A long one is written a part at a time, with the event loop free in between. */
export function streamedIfLong(answer: unknown): unknown {
  const fields = Object(answer) as Record<string, unknown>;
  return Object.values(fields).some(isLong) ? Readable.from(jsonOf(fields), { objectMode: false }) : answer;
}
