// An earlier subscription listens anew before each of its events, which says nothing about a later one.
const listeners = new WeakSet();

/** Resolves once the gateway is listening on the subscription's behalf, or has refused it. */
export async function subscribe(haazir, caller, query) {
  const bus = haazir.services.database.engine.events;
  const original = bus.subscribe.bind(bus);
  let spy;
  const listening = new Promise((resolve) => {
    spy = jest.spyOn(bus, 'subscribe').mockImplementation((topic, listener) => {
      if (!topic.startsWith('access:') && !listeners.has(listener)) resolve(undefined);
      listeners.add(listener);
      return original(topic, listener);
    });
  });

  const events = caller.socket().iterate({ query });
  // A closed socket or an ended subscription comes as `failure`.
  const read = () =>
    events.next().then(
      ({ value }) => value ?? { failure: 'completed' },
      (failure) => ({ failure }),
    );
  let upcoming = read();
  const refusal = await Promise.race([listening, upcoming]);
  spy.mockRestore();

  async function next() {
    const event = await upcoming;
    if (!event.failure) upcoming = read();
    return event;
  }
  /** Events are coalesced, so a test waits for the state that it expects, not for a number of them. */
  async function until(wanted) {
    for (;;) {
      const event = await next();
      if (event.failure || wanted(event)) return event;
    }
  }
  return { refusal, next, until };
}
