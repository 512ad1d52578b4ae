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

const numbered = students.map((student, index) => ({
  ...student,
  rollNumber: ['21 CS 1', '006', '007', '008'][index],
}));

test.each([
  ['1. 007 Dev Das\n2\t008\tDev Das', ['c', 'd']],
  ['006 007  008', ['b', 'c', 'd']],
  ['006 007\n21 cs 1', ['b', 'c', 'a']],
  ['007, Dev Das\n008,Dev Das', ['c', 'd']],
  ['007\tDev\nDev Das 008\n21 CS 1 Asha Rao\n006, Nair, Bala', ['c', 'd', 'a', 'b']],
  ['007, Dev Das, 21 CS 1, Asha Rao', ['c', 'a']],
])('%j names %j', (pasted, ids) => {
  expect(matchPasted(pasted, numbered)).toEqual({ ids, unmatched: [] });
});

test.each(['007, Asha Rao', '007 Asha Rao', '007 009'])('%j is given back whole', (pasted) => {
  expect(matchPasted(pasted, numbered)).toEqual({ ids: [], unmatched: [pasted] });
});
