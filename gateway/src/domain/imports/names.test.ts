import { isSameName } from './names';

test.each([
  ['Asha Rao', 'ASHA  RAO.'],
  ['Asha Rao', 'Rao, Asha'],
  ['Aasha Rao', 'Asha Rao'],
  ['Ahsa Rao', 'Asha Rao'],
  ['Asha R.', 'Asha Rao'],
  ['Asha', 'Asha Mohan Rao'],
  ['Dr. Zoe DSouza', 'Zoë D’Souza'],
  ['Ramkumar S', 'Ram Kumar S'],
  ['Lakshmi Venkatesan', 'Lakshmy Venkateshan'],
])('%s may be %s', (one, other) =>
  expect([isSameName(one, other), isSameName(other, one)]).toEqual([true, true]),
);

test.each([
  ['Asha Rao', 'Usha Rao'],
  ['Rahul Kumar', 'Amit Kumar'],
  ['Asha Rao', 'Asha Nair'],
  ['A. R.', 'Asha Rao'],
  ['Asha S', 'Asha K'],
  ['Student 1', 'Student 2'],
  ['கவிதா', 'Kavitha'],
])('%s is not taken for %s', (one, other) =>
  expect([isSameName(one, other), isSameName(other, one)]).toEqual([false, false]),
);
