import { matchPasted } from './match-pasted';

const students = [
  { id: 'a', name: 'Asha Rao', email: 'asha@example.edu' },
  { id: 'b', name: 'Nair, Bala', email: 'bala@example.edu' },
  { id: 'c', name: 'Dev Das', email: 'dev1@example.edu', rollNumber: '007' },
  { id: 'd', name: 'Dev Das', email: 'dev2@example.edu' },
];

test('roll numbers, names and addresses match in any case and spacing, by line or by comma', () => {
  expect(matchPasted(' asha  RAO \r\n\nNair, Bala\n007, DEV2@example.edu', students)).toEqual({
    ids: ['a', 'b', 'c', 'd'],
    unmatched: [],
  });
});

test('a stranger and a namesake are given back, not guessed', () => {
  expect(matchPasted('Asha\nDev Das', students)).toEqual({ ids: [], unmatched: ['Asha', 'Dev Das'] });
});
