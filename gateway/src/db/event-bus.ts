const MIN_INTERVAL_MS = 250;

/**
 * Carries hints that something changed. A topic is a name and an id, and has no payload:
 * listeners read the present state, under their own rights.
 */
export class EventBus {
  private readonly listeners = new Map<string, Set<() => void>>();
  /** Topics sent within the last interval, and whether each has been published again since. */
  private readonly resting = new Map<string, boolean>();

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

  deliver(topic: string): void {
    for (const listener of [...(this.listeners.get(topic) ?? [])]) listener();
  }

  /** For when events may have been missed. */
  deliverAll(): void {
    for (const topic of [...this.listeners.keys()]) this.deliver(topic);
  }
}
