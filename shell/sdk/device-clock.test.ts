import { offsetAt } from './device-clock';

const HOUR = 3_600_000;
const reading = (hour, slowBy) => ({ serverTime: hour * HOUR, offset: slowBy * HOUR });

test.each([
  ['is always two hours slow', reading(8, 2), reading(12, 2), 7],
  ['was never compared before', undefined, reading(12, 2), 7],
  ['was an hour fast, and is set right when the network returns', reading(8, -1), reading(12, 0), 10],
  ['was right, and lost three hours before the roll', reading(8, 0), reading(12, 3), 6],
  ['was a day slow, and was set right before the roll', reading(8, 24), reading(12, 0), 9],
  ['was right for the roll, and lost a day afterwards', reading(8, 0), reading(12, 24), 9],
])('a roll at nine is timed at nine by a clock that %s', (_story, before, after, shown) => {
  expect(shown + offsetAt(shown * HOUR, before, after) / HOUR).toBe(9);
});
