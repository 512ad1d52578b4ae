import { isDatabaseUnavailable, isOverload } from '../../db/failures';
import { goFirst } from '../../scheduling/next-turn';
import type { Context } from './context';

const MOST_AT_ONCE = 500;
/** A statement that is waiting for a lock holds up the next one no longer than this. */
const PATIENCE_MS = 50;

type Work<Item, Result> = (context: Context, items: Item[]) => Promise<(item: Item, index: number) => Result>;

interface Call<Item, Result> {
  context: Context;
  item: Item;
  settle: (result: Promise<Result>) => void;
}

class Queue<Item, Result> {
  private readonly waiting: Call<Item, Result>[] = [];
  private working = false;

  constructor(private readonly work: Work<Item, Result>) {}

  add(context: Context, item: Item): Promise<Result> {
    if (!this.working) setImmediate(() => void this.drain());
    this.working = true;
    return new Promise((settle) => this.waiting.push({ context, item, settle }));
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      await new Promise<void>((next) => {
        const impatience = setTimeout(next, PATIENCE_MS);
        void this.run(this.waiting.splice(0, MOST_AT_ONCE)).then(() => {
          clearTimeout(impatience);
          next();
        });
      });
    }
    this.working = false;
  }

  private async run(calls: Call<Item, Result>[]): Promise<void> {
    const [first] = calls;
    if (!first) return;
    const done = this.work(
      first.context,
      calls.map(({ item }) => item),
    );
    // One caller's fault must not fail the others, so after any failure but an outage or an overload each goes again alone.
    const alone = await done.then(
      () => false,
      (error: unknown) => calls.length > 1 && !isDatabaseUnavailable(error) && !isOverload(error),
    );
    for (const [index, call] of calls.entries()) {
      if (alone) void this.run([call]);
      else call.settle(done.then((resultOf) => resultOf(call.item, index)));
    }
  }
}

/**
 * Serves calls that arrive together with one statement, so that a hall's marks share a few round trips and commits.
 * Nothing is cached: a statement starts after each of its calls was made, and they are answered after it has committed.
 * `work` may use its context's database and clock, but not its actor.
 */
export function batchConcurrent<Item, Result>(
  work: Work<Item, Result>,
): (context: Context, item: Item) => Promise<Result> {
  const queues = new WeakMap<object, Queue<Item, Result>>();
  return async (context, item) => {
    if (context.em.isInTransaction()) return (await work(context, [item]))(item, 0);
    const database = context.em.getDriver();
    const queue = queues.get(database) ?? new Queue(work);
    queues.set(database, queue);
    return goFirst(queue.add(context, item));
  };
}
