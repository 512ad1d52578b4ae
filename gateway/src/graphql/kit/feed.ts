import type { Context } from '../../domain/core/context';
import { limitConcurrency } from '../../domain/core/limit-concurrency';
import type { Scope } from './scope';

/** A session's start wakes a whole hall's phones. They take turns, or their checks would queue ahead of the hall's marks. */
const studentTurns = limitConcurrency(4);

type Step = IteratorResult<object>;

/**
 * The events of one subscription. `topicsOf` is a use case, and runs again before every event under a freshly
 * checked token: a right that has been taken away ends the subscription with that use case's refusal.
 * Events that arrive while one is being answered fold into one.
 */
class Feed implements AsyncIterableIterator<object> {
  private unsubscribes: (() => void)[] = [];
  private changed = false;
  private closed = false;
  private wake: (() => void) | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly topicsOf: (context: Context) => Promise<string[]>,
  ) {}

  async listen(): Promise<this> {
    const { context } = this.scope;
    const topics = await this.topicsOf(context);
    this.stopListening();
    const onEvent = () => {
      this.changed = true;
      this.wake?.();
    };
    if (!this.closed) this.unsubscribes = topics.map((topic) => context.events.subscribe(topic, onEvent));
    return this;
  }

  async next(): Promise<Step> {
    if (!this.changed && !this.closed) await new Promise<void>((resolve) => (this.wake = resolve));
    if (this.closed) return { done: true, value: undefined };
    this.changed = false;
    try {
      await (this.scope.context.actor?.role === 'student' ? studentTurns(() => this.renew()) : this.renew());
    } catch (error) {
      await this.return();
      throw error;
    }
    return { done: false, value: {} };
  }

  return(): Promise<Step> {
    this.closed = true;
    this.stopListening();
    this.wake?.();
    return Promise.resolve({ done: true, value: undefined });
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  private async renew(): Promise<void> {
    await this.scope.renew();
    await this.listen();
  }

  private stopListening(): void {
    for (const unsubscribe of this.unsubscribes.splice(0)) unsubscribe();
  }
}

export function follow(
  scope: Scope,
  topicsOf: (context: Context) => Promise<string[]>,
): Promise<AsyncIterable<object>> {
  return new Feed(scope, topicsOf).listen();
}
