import { DEFAULT_RULES } from '@haazir/schema';
import { add, figuresOf, noCounts, sumFigures } from './figures';

const NOW = new Date(0);

function figures(sums, rules = DEFAULT_RULES, brought = {}) {
  const counts = { ...noCounts(), ...brought };
  for (const [outcome, sum] of Object.entries(sums)) add(counts, { outcome, sum }, rules);
  return figuresOf(counts, rules, NOW);
}

test.each([
  ['present', 8, 9],
  ['leftOut', 6, 7],
  ['absent', 6, 9],
])(
  'late is attended, excused is left out, and leave that counts as %s gives %i of %i',
  (medicalLeave, attendedSessions, totalSessions) => {
    expect(
      figures({ held: 10, present: 5, late: 1, excused: 1, medical: 2 }, { ...DEFAULT_RULES, medicalLeave }),
    ).toMatchObject({ attendedSessions, totalSessions });
  },
);

test('figures brought forward join both sides', () => {
  expect(
    figures({ held: 2, present: 1 }, DEFAULT_RULES, { broughtTotal: 8, broughtAttended: 7 }),
  ).toMatchObject({ attendedSessions: 8, totalSessions: 10, percentage: 80 });
});

test('classes add up by their sessions, and not by their percentages', () => {
  const parts = [figures({ held: 2, present: 2 }), figures({ held: 18, present: 9 })];
  expect(sumFigures(parts, DEFAULT_RULES, NOW)).toMatchObject({ percentage: 55, standing: 'below' });
});
