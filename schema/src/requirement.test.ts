import { outlookOf } from './requirement';

const at = (requiredPercentage) => ({
  requiredPercentage,
  condonablePercentage: Math.min(65, requiredPercentage),
});

test.each([
  [45, 50, 75, 'meets', 10, 0],
  [30, 50, 75, 'below', 0, 30],
  [3, 4, 75, 'meets', 0, 0],
  [0, 0, 75, 'meets', 0, 0],
  [0, 1, 75, 'below', 0, 3],
  [3, 3, 75, 'meets', 1, 0],
  [38, 51, 75, 'condonable', 0, 1],
  [13, 20, 75, 'condonable', 0, 8],
  [129, 199, 75, 'below', 0, 81],
  [9, 9, 100, 'meets', 0, 0],
  [99, 100, 100, 'condonable', 0, null],
])('%i of %i, with %i%% required, %s', (attended, total, required, standing, canMiss, mustAttend) => {
  expect(outlookOf(attended, total, at(required))).toMatchObject({ standing, canMiss, mustAttend });
});

test('near is within five points above the requirement, and never for one who has missed nothing', () => {
  expect(
    [
      [75, 100, 75],
      [79, 100, 75],
      [80, 100, 75],
      [74, 100, 75],
      [4, 4, 100],
    ].map(([attended, total, required]) => outlookOf(attended, total, at(required)).nearRequirement),
  ).toEqual([true, true, false, false, false]);
});
