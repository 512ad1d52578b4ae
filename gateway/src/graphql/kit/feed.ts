import { setTimeout as sleep } from 'node:timers/promises';

import { optional, problemsOf, timestamp } from '@haazir/schema';

import type { EventBus } from '../../db/event-bus';
import type { Context } from '../../domain/core/context';
import { refuseInvalid } from '../../domain/core/domain-error';
import { Lane } from '../../scheduling/lane';
import { Scope } from './scope';
import { ArgsType } from 'type-graphql';
import { MayHave } from './decorators';
import { DateTime } from './scalars';

/** The scope of one subscription. */
export class FeedScope extends Scope {
  constructor(
    context: Context,
    readonly events: EventBus,
    private readonly reopen: () => Promise<Context>,
  ) {
    super(context);
  }

  /** Checks the token again and forgets what was read: done before each event. */
  async renew(): Promise<void> {
    this.context = await this.reopen();
  }
}

/**
 * A session's start wakes a whole hall's phones, and each reads its page again. They are told one by one, forty a second:
 * a small gateway cannot answer many more, and its marks would queue behind them.
 */
const studentTurns = new Lane({ width: 1 });
const STUDENT_TURN_MS = 25;
/** How far two gateways' clocks may differ. */
const SKEW_MS = 500;

const SINCE = optional(timestamp('since'));

interface Options {
  /** When the subscriber last read what it follows. An event comes at once if it may have missed one. */
  since?: string | null;
  /** The least time between two events. */
  restMs?: number;
  /** What each event's resolver is given. */
  root?: object;
}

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
  private rested: Promise<void> | undefined;

  constructor(
    private readonly scope: FeedScope,
    private readonly topicsOf: (context: Context) => Promise<string[]>,
    private readonly options: Options,
  ) {}

  async start(): Promise<this> {
    const { data: since, error } = SINCE.safeParse(this.options.since);
    if (error) refuseInvalid(problemsOf(error));
    const topics = await this.listen();
    const age = since && +this.scope.context.clock.now() - +since;
    if (age !== undefined && this.scope.events.mayHaveHeard(topics, age + SKEW_MS)) this.changed = true;
    return this;
  }

  async next(): Promise<Step> {
    const { restMs, root = {} } = this.options;
    await this.rested;
    if (!this.changed && !this.closed) await new Promise<void>((resolve) => (this.wake = resolve));
    if (this.scope.context.actor?.role === 'student') await this.waitForTurn();
    if (this.closed) return { done: true, value: undefined };
    this.changed = false;
    if (restMs) this.rested = sleep(restMs, undefined, { ref: false });
    try {
      await this.scope.renew();
      await this.listen();
    } catch (error) {
      await this.return();
      throw error;
    }
    return { done: false, value: root };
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

  private async waitForTurn(): Promise<void> {
    if (this.closed) return;
    const leave = await studentTurns.enter();
    if (this.closed) leave();
    else setTimeout(leave, STUDENT_TURN_MS).unref();
  }

  private async listen(): Promise<string[]> {
    const topics = await this.topicsOf(this.scope.context);
    this.stopListening();
    if (!this.closed)
      this.unsubscribes = topics.map((topic) => this.scope.events.subscribe(topic, this.onEvent));
    return topics;
  }

  private readonly onEvent = (): void => {
    this.changed = true;
    this.wake?.();
  };

  private stopListening(): void {
    for (const unsubscribe of this.unsubscribes.splice(0)) unsubscribe();
  }
}

export function follow(
  scope: FeedScope,
  topicsOf: (context: Context) => Promise<string[]>,
  options: Options,
): Promise<AsyncIterable<object>> {
  return new Feed(scope, topicsOf, options).start();
}

@ArgsType()
export class SinceArgs {
  @MayHave(
    () => DateTime,
    'The `serverTime` of your last read. An event comes at once if something may have changed since.',
  )
  since?: string;
}

export interface Subscribing<Given> {
  context: FeedScope;
  args: Given;
}
