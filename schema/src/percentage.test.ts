import { classBand, historyBand, percentageOf } from './percentage';

test.each([
  [0, 0, 0],
  [2, 3, 67],
  [1, 3, 33],
  [38, 51, 74],
  [3, 4, 75],
  [199, 200, 99],
  [200, 200, 100],
  [99, 199, 49],
  [119, 199, 59],
  [159, 199, 79],
  [151, 201, 75],
])('%i of %i is %i%%', (attended, total, percentage) => {
  expect(percentageOf(attended, total)).toBe(percentage);
});

test('each band begins exactly at its line', () => {
  expect([75, 74, 50, 49].map(classBand)).toEqual(['high', 'middle', 'middle', 'low']);
  expect([80, 79, 60, 59].map(historyBand)).toEqual(['high', 'middle', 'middle', 'low']);
});
