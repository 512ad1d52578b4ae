import { type HasGone, Overloaded } from './lane';
import { nextTurn } from './next-turn';

const TURN_MS = 4;

export function stopIfGone(hasGone: HasGone | undefined): void {
  if (hasGone?.()) throw new Overloaded('The caller has gone');
}

/** Like `map`, but it frees the event loop every few milliseconds, so that marks flow beside a long computation. */
export async function mapInTurns<Item, Result>(
  items: readonly Item[],
  map: (item: Item, index: number) => Result,
  hasGone?: HasGone,
): Promise<Result[]> {
  const results: Result[] = [];
  let turnEnds = performance.now() + TURN_MS;
  for (const item of items) {
    results.push(map(item, results.length));
    if (results.length % 4 > 0 || performance.now() < turnEnds) continue;
    await nextTurn();
    stopIfGone(hasGone);
    turnEnds = performance.now() + TURN_MS;
  }
  return results;
}

export async function filterInTurns<Item>(
  items: readonly Item[],
  keeps: (item: Item) => boolean,
): Promise<Item[]> {
  const kept = await mapInTurns(items, keeps);
  return items.filter((_item, index) => kept[index]);
}

/** A list in consecutive parts, of at most this size. */
export function inParts<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, part) =>
    items.slice(part * size, (part + 1) * size),
  );
}
