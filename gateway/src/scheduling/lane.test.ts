import { Lane, lanePerCaller, Overloaded } from './lane';

beforeEach(() => jest.useFakeTimers({ doNotFake: ['queueMicrotask', 'nextTick'] }));
afterEach(() => jest.useRealTimers());

/** What has become of each entrant so far. */
function watch(entrants) {
  const states = entrants.map(() => 'waiting');
  entrants.forEach((entrant, index) =>
    entrant.then(
      () => (states[index] = 'in'),
      (error) => (states[index] = error instanceof Overloaded ? 'refused' : error),
    ),
  );
  return () => jest.advanceTimersByTimeAsync(0).then(() => [...states]);
}

test('it lets so many in, and the next when one leaves', async () => {
  const lane = new Lane({ width: 2 });
  const entrants = [lane.enter(), lane.enter(), lane.enter(), lane.enter()];
  const states = watch(entrants);
  expect(await states()).toEqual(['in', 'in', 'waiting', 'waiting']);
  (await entrants[1])();
  expect(await states()).toEqual(['in', 'in', 'in', 'waiting']);
});

test('it refuses when too many wait, and whoever has waited too long, whose place is then free', async () => {
  const lane = new Lane({ width: 1, mostWaiting: 1, patienceMs: 1000 });
  const leave = await lane.enter();
  const states = watch([lane.enter(), lane.enter()]);
  expect(await states()).toEqual(['waiting', 'refused']);
  await jest.advanceTimersByTimeAsync(1000);
  expect(await states()).toEqual(['refused', 'refused']);
  const later = watch([lane.enter()]);
  leave();
  expect(await later()).toEqual(['in']);
});

test('someone who has hung up is passed over', async () => {
  const lane = new Lane({ width: 1 });
  const leave = await lane.enter();
  const states = watch([lane.enter(() => true), lane.enter(() => false)]);
  leave();
  expect(await states()).toEqual(['refused', 'in']);
});

test('work that fails leaves too', async () => {
  const lane = new Lane({ width: 1 });
  await expect(lane.run(() => Promise.reject(new Error('Failed')))).rejects.toThrow('Failed');
  expect(await watch([lane.enter()])()).toEqual(['in']);
});

test("one caller's lane is not another's, and is forgotten once it is empty", async () => {
  const laneOf = lanePerCaller({ width: 1 });
  const [first, leave] = [laneOf('one'), await laneOf('one').enter()];
  expect(await watch([laneOf('other').enter()])()).toEqual(['in']);
  expect(laneOf('one')).toBe(first);
  leave();
  expect(laneOf('one')).not.toBe(first);
});
