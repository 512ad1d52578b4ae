import { untilAnswered } from './check-in';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const offline = () => Promise.reject(new Error('offline'));

test('a failed try is repeated until one is answered, and then no more', async () => {
  const send = jest
    .fn()
    .mockImplementationOnce(offline)
    .mockImplementationOnce(offline)
    .mockResolvedValue('marked');
  const answer = untilAnswered(send, { onRetry: jest.fn() });
  await jest.runAllTimersAsync();
  expect([await answer, send.mock.calls.length]).toEqual(['marked', 3]);
});

test('a slow first answer is taken, though another try has been sent', async () => {
  const send = jest.fn(() => new Promise((resolve) => setTimeout(resolve, 12_000, 'marked')));
  const answer = untilAnswered(send, { onRetry: jest.fn() });
  await jest.advanceTimersByTimeAsync(12_000);
  expect([await answer, send.mock.calls.length]).toEqual(['marked', 2]);
});

test.each([
  [false, 9],
  [true, 1],
])('with isFinal %s it gives up after %i tries', async (final, tries) => {
  const send = jest.fn(offline);
  const failed = expect(untilAnswered(send, { isFinal: () => final, onRetry: jest.fn() })).rejects.toThrow();
  await jest.runAllTimersAsync();
  await failed;
  expect(send).toHaveBeenCalledTimes(tries);
});
