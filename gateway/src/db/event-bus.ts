const MIN_INTERVAL_MS = 250;
const MEMORY_MS = 60_000;

/**
 * Carries hints that something changed. A topic is a name and an id, and has no payload:
 * listeners read the present state, under their own rights.
 */
export class EventBus {
  private readonly listeners = new Map<string, Set<() => void>>();
  /** Topics sent within the last interval, and whether each has been published again since. */
  private readonly resting = new Map<string, boolean>();

  /** When each topic of the last minute was last heard. */
  private readonly heardAt = new Map<string, number>();
  private listeningSince = performance.now();
  private forgetAt = 0;

  /** `send` carries a topic to every gateway, this one included. Without it, topics stay in the process. */
  constructor(private readonly send?: (topic: string) => void) {}

  /** Sends at once, then at most four times a second for one topic, always including the last change. */
  publish(topic: string): void {
    if (this.resting.has(topic)) {
      this.resting.set(topic, true);
      return;
    }
    this.resting.set(topic, false);
    if (this.send) this.send(topic);
    else this.deliver(topic);
    setTimeout(() => {
      const again = this.resting.get(topic);
      this.resting.delete(topic);
      if (again) this.publish(topic);
    }, MIN_INTERVAL_MS).unref();
  }

  subscribe(topic: string, listener: () => void): () => void {
    const listeners = this.listeners.get(topic) ?? new Set();
    this.listeners.set(topic, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.listeners.delete(topic);
    };
  }

  listenerCount(topic: string): number {
    return this.listeners.get(topic)?.size ?? 0;
  }

  /** Whether any of these topics was heard in the last so many milliseconds, or it is too long ago to say. */
  mayHaveHeard(topics: string[], withinMs: number): boolean {
    const from = performance.now() - withinMs;
    return (
      withinMs > MEMORY_MS ||
      from < this.listeningSince ||
      topics.some((topic) => (this.heardAt.get(topic) ?? -Infinity) >= from)
    );
  }

  deliver(topic: string): void {
    const now = performance.now();
    this.heardAt.set(topic, now);
    if (now >= this.forgetAt) this.forget(now);

    for (const listener of [...(this.listeners.get(topic) ?? [])]) listener();
  }

  /** For when events may have been missed. */
  deliverAll(): void {
    this.listeningSince = performance.now();
    for (const topic of [...this.listeners.keys()]) this.deliver(topic);
  }

  private forget(now: number): void {
    this.forgetAt = now + MEMORY_MS;
    for (const [topic, at] of this.heardAt) if (at < now - MEMORY_MS) this.heardAt.delete(topic);
  }
}
