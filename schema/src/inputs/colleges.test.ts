import { pincodeInput } from './colleges';

test.each([
  ['411001', true, true],
  [' 411 001 ', true, true],
  ['', true, true],
  ['41100', false, true],
  ['SW1A 1AA', false, true],
  ['near the lake', false, false],
  ['pune', false, false],
])('the pincode %j is %s in India, and %s elsewhere', (pincode, ...expected) => {
  expect([true, false].map((inIndia) => pincodeInput(inIndia).safeParse({ pincode }).success)).toEqual(
    expected,
  );
});
