import { EventBus } from './event-bus';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('it knows what it has heard in the last minute, and owns up to what it cannot know', () => {
  const bus = new EventBus();
  jest.advanceTimersByTime(5000);
  expect([bus.mayHaveHeard(['a'], 4000), bus.mayHaveHeard(['a'], 6000)]).toEqual([false, true]);

  jest.advanceTimersByTime(120_000);
  bus.deliver('a');
  jest.advanceTimersByTime(10_000);
  expect([
    bus.mayHaveHeard(['a', 'b'], 11_000),
    bus.mayHaveHeard(['a'], 9000),
    bus.mayHaveHeard(['b'], 59_000),
    bus.mayHaveHeard(['b'], 61_000),
  ]).toEqual([true, false, false, true]);

  bus.deliverAll();
  expect(bus.mayHaveHeard(['b'], 1)).toBe(true);
});
