import { goFirst, nextTurn } from './next-turn';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('long work waits for a check-in, but not for ever', async () => {
  let finish;
  const mark = goFirst(new Promise((resolve) => (finish = resolve)));
  const turns = [];
  for (const name of ['first', 'second', 'third']) void nextTurn().then(() => turns.push(name));
  await jest.advanceTimersByTimeAsync(8);
  expect(turns).toEqual([]);
  await jest.advanceTimersByTimeAsync(8);
  expect(turns).toEqual(['first']);
  finish();
  await mark;
  await jest.advanceTimersByTimeAsync(4);
  expect(turns).toEqual(['first', 'second', 'third']);
});
