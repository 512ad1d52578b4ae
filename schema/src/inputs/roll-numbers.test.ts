import { rollNumbersIn } from './roll-numbers';

test.each([
  ['001 002  003', ['001', '002', '003']],
  ['001 002\r\n003, 004', ['001', '002', '003', '004']],
  ['21 CS 001\n21 CS 002', ['21 CS 001', '21 CS 002']],
  ['001, Asha Rao\n002\tBala Nair', ['001', '002']],
])('%j holds the roll numbers %j', (pasted, rollNumbers) => {
  expect(rollNumbersIn(pasted)).toEqual(rollNumbers);
});
