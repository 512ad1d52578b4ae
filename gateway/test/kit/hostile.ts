/** Text that means something to HTML, SQL, a header, a spreadsheet, a pattern or a template. */
export const HOSTILE_TEXT = [
  `<img src=x onerror=alert(1)>`,
  `'); drop table mark; --`,
  'x\r\nBcc: other@example.edu',
  '=cmd|calc!A1',
  '100% _? \\? $1 :a {roll}',
  '\u202eabc\u0001\uffff_x0041_',
  '__proto__',
];

const STRINGS = [
  '\ud800 lone',
  '',
  ' ',
  'x'.repeat(70_000),
  '0',
  '-1',
  '1e400',
  '2030-02-30',
  '0000-01-01',
  '9999-12-31',
  '0000-01-01T00:00:00Z',
  '9999-12-31T23:59:59-23:59',
  '2030-05-20T24:61:00+05:30',
  '00000000-0000-0000-0000-000000000000',
  ...HOSTILE_TEXT,
];

export const NUL = 'before\0after';
export const HOSTILE_VALUES = [
  ...STRINGS,
  null,
  true,
  0,
  -1,
  1.5,
  2 ** 31 - 1,
  2 ** 31,
  1e308,
  [],
  [null],
  [[]],
  [NUL],
  ['\ud800'],
  {},
  { length: 1e9 },
  { toString: 1 },
  { $ne: null },
];
