import { EARLY_START_MINUTES, MINUTE, REOPEN_MINUTES } from '@haazir/schema';
import { isDue, isRunning, reopenableUntil, stateOf } from './session-timing';

const at = (minutes, milliseconds = 0) =>
  new Date(Date.UTC(2030, 4, 20, 4) + minutes * MINUTE + milliseconds);
const session = { startTime: at(0), endTime: at(10), endedAt: null };

test('a session runs from its first instant through its last', () => {
  expect(
    [at(0, -1), at(0), at(10), at(10, 1)].map((now) => [stateOf(session, now), isRunning(session, now)]),
  ).toEqual([
    ['open', false],
    ['open', true],
    ['open', true],
    ['ended', false],
  ]);
});

test('it is due a few minutes before it starts', () => {
  expect([-1, 0].map((off) => isDue(session, at(-EARLY_START_MINUTES, off)))).toEqual([false, true]);
});

test('it can be reopened for a while after it really ended, and not while it is open', () => {
  const cutShort = { ...session, endedAt: at(2) };
  const until = at(2 + REOPEN_MINUTES);
  expect(reopenableUntil(session, at(5))).toBeNull();
  expect(reopenableUntil(cutShort, until)).toEqual(until);
  expect(reopenableUntil(cutShort, new Date(+until + 1))).toBeNull();
});
