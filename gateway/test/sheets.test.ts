import { strToU8, unzipSync, zipSync } from 'fflate';
import { refused, shared } from './kit/gateway';
import { delimited, importPeople, upload, workbook } from './kit/sheets';

const haazir = shared();
let admin;
beforeAll(async () => void (admin = await haazir.newAdmin()));
const preview = (file, query = '') => importPeople(admin, file, `dryRun=true&${query}`);
const brief = (rows) =>
  rows.map(({ name, email, rollNumber, role, outcome }) =>
    outcome === 'skipped' ? outcome : [name, email, rollNumber, role].join('|'),
  );

const ASHA = 'Asha Rao|asha@example.edu';
const ZOE = 'Zoë D’Souza|zoe@example.edu';

// Sample data in the layouts that colleges bring, each with what it must give.
const LAYOUTS = {
  'an Indian roll': [
    [
      ['Sl. No', 'Register\nNumber', 'Name of the Student', "Father's Name", 'Email ID', 'Branch', 'Section'],
      ['1', '007', 'Asha Rao', 'Mohan Rao', 'asha@example.edu', 'CSE', 'A'],
      ['2', '1234567890123456', 'Zoë D’Souza', 'Paul D’Souza', 'zoe@example.edu', 'CSE', 'A'],
      ['3', '21CS003', 'Tenzin', '', 'tenzin@example.edu', 'CSE', 'B'],
    ],
    [`${ASHA}|007|student`, `${ZOE}|1234567890123456|student`, 'Tenzin|tenzin@example.edu|21CS003|student'],
  ],
  'Google Workspace': [
    [
      [
        'Recovery Email',
        'First Name [Required]',
        'Last Name [Required]',
        'Email Address [Required]',
        'Password [Required]',
        'Manager Email',
      ],
      ['home@example.com', 'Asha', 'Rao', 'asha@example.edu', 'secret1', 'boss@example.edu'],
      ['', 'Zoë', 'D’Souza', 'zoe@example.edu', 'secret2', ''],
    ],
    [`${ASHA}||student`, `${ZOE}||student`],
  ],
  'Microsoft 365': [
    [
      ['User Name', 'Display Name', 'Email', 'Alternate email address'],
      ['asha@example.edu', 'Asha Rao', '', 'home@example.com'],
      ['z1@example.edu', 'Zoë D’Souza', 'zoe@example.edu', ''],
    ],
    [`${ASHA}||student`, `${ZOE}||student`],
  ],
  Entra: [
    [
      [
        'Name [displayName] Required',
        'User name [userPrincipalName] Required',
        'Initial password [passwordProfile] Required',
      ],
      ['Zoë D’Souza', 'zoe@example.edu', 'secret'],
    ],
    [`${ZOE}||student`],
  ],
  OneRoster: [
    [
      ['sourcedId', 'enabledUser', 'role', 'givenName', 'familyName', 'identifier', 'email'],
      ['u1', 'true', 'student', 'Asha', 'Rao', 'R1', 'asha@example.edu'],
      ['u2', 'true', 'teacher', 'Zoë', 'D’Souza', 'T1', 'zoe@example.edu'],
      ['u3', 'false', 'student', 'Left', 'Already', 'R3', 'left@example.edu'],
      ['u4', 'true', 'guardian', 'Mohan', 'Rao', '', 'mohan@example.com'],
      ['u5', 'true', 'administrator', 'Would', 'Be', '', 'admin@example.edu'],
    ],
    [`${ASHA}|R1|student`, `${ZOE}||professor`, 'skipped', 'skipped', 'skipped'],
  ],
  'a Canvas gradebook': [
    [
      ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'Quiz 1 (88)'],
      ['    Points Possible', '', '', '', '', '10'],
      ['Rao, Asha', '51', '007', 'asha@example.edu', 'A', '9'],
      ['D’Souza, Zoë', '52', '008', 'zoe@example.edu', 'A', '7'],
    ],
    [`${ASHA}|007|student`, `${ZOE}|008|student`],
  ],
  Blackboard: [
    [
      ['Last Name', 'First Name', 'Username', 'Student ID'],
      ['D’Souza', 'Zoë', 'zoe@example.edu', '008'],
    ],
    [`${ZOE}|008|student`],
  ],
};

const utf16 = (text) => Buffer.from(text, 'utf16le');
const untidy = ([header, ...rows]) => [
  ['Sample College, Pune'],
  ['version:v1.0'],
  ['List of students', '', 'Term 1'],
  [],
  header.map((heading) => ` ${heading.toUpperCase()} `),
  ...rows.flatMap((cells) => [cells.map((cell) => cell && `  ${cell}\u00A0`), cells.map(() => '')]),
  ['Total', String(rows.length)],
  [],
  ['Signature of HOD'],
  [],
  ['Sample College office'],
];

const SAVINGS = {
  plain: (rows) => delimited(rows, ',', '\n'),
  'with a byte-order mark': (rows) => `\uFEFF${delimited(rows)}`,
  'with semicolons and a sep line': (rows) => `sep=;\r\n${delimited(rows, ';')}`,
  'with tabs and bare carriage returns': (rows) => delimited(rows, '\t', '\r'),
  'as UTF-16': (rows) => utf16(`\uFEFF${delimited(rows, '\t')}`),
  'as big-endian UTF-16 with no mark': (rows) => utf16(delimited(rows)).swap16(),
  'as Windows-1252': (rows) => Buffer.from(delimited(rows, ';').replaceAll('’', '\x92'), 'latin1'),
  'with its columns reversed': (rows) => delimited(rows.map((cells) => cells.toReversed())),
  untidily: (rows) => delimited(untidy(rows)),
  'as a workbook': workbook,
  'as an untidy workbook': (rows) => workbook(untidy(rows)),
};

describe.each(Object.entries(LAYOUTS))('%s', (_layout, [rows, expected]) => {
  test.each(Object.entries(SAVINGS))('reads alike when saved %s', async (_saving, save) => {
    expect(brief(await preview(await save(rows)))).toEqual(expected);
  });
});

test('a row is reported by its line in the file', async () => {
  const rows = [
    ['Title'],
    [],
    ['Name', 'Email\nID'],
    ['Asha Rao', 'asha@example.edu'],
    [],
    ['No Address', ''],
  ];
  expect((await preview(delimited(rows))).map(({ line }) => line)).toEqual([5, 7]);
  expect((await preview(await workbook(rows))).map(({ line, outcome }) => [line, outcome])).toEqual([
    [4, 'created'],
    [6, 'skipped'],
  ]);
});

test('rolls stored as numbers keep their digits and their shown zeros, and one that a spreadsheet has ruined is skipped', async () => {
  const file = await workbook([
    ['Roll No', 'Name'],
    [{ value: 7, format: '000' }, 'கவிதா'],
    [312221104001, 'Asha & Co'],
  ]);
  expect(brief(await preview(file, 'emailPattern={roll}@example.edu'))).toEqual([
    'கவிதா|007@example.edu|007|student',
    'Asha & Co|312221104001@example.edu|312221104001|student',
  ]);
  expect(await preview('Roll No,Name,Email\n3.12221E+11,Asha Rao,asha@example.edu')).toMatchObject([
    { outcome: 'skipped', reason: expect.stringContaining('shortened') },
  ]);
});

test('a dash or N/A is an empty cell', async () => {
  expect(
    brief(
      await preview(
        'Name,Email,Roll No,Batch\nAsha Rao,asha@example.edu,-,N/A\nZoë D’Souza,zoe@example.edu,-,2029',
      ),
    ),
  ).toEqual([`${ASHA}||student`, `${ZOE}||student`]);
});

test('rows pasted with no header are read by what they hold, and columns can be chosen', async () => {
  const pasted = '1\t21CS001\tMohan Rao\tAsha Rao\tasha@example.edu\n';
  expect(brief(await preview(pasted))).toEqual(['Mohan Rao|asha@example.edu|21CS001|student']);
  expect(brief(await preview(pasted, 'columns=name:3,email:4'))).toEqual([`${ASHA}||student`]);
});

test('"Batch" is the intake year when it holds years, and the lab group when it does not', async () => {
  const columnsFor = async (batch) =>
    (
      await upload(
        admin,
        '/admin/users/import',
        `Name,Email,Batch\nAsha Rao,asha@example.edu,${batch}`,
        'dryRun=true',
      )
    ).body.columns;
  for (const year of ['2029-33', '"2,029"', '2.029E+03'])
    expect(await columnsFor(year)).toEqual({ name: 0, email: 1, batch: 2 });
  expect(await columnsFor('B1')).toEqual({ name: 0, email: 1, group: 2 });
});

async function tampered(change) {
  const parts = unzipSync(
    await workbook([
      ['Name', 'Email'],
      ['Asha Rao', 'asha@example.edu'],
    ]),
  );
  return zipSync({ ...parts, ...change(parts) }, { level: 1 });
}

test.each([
  ['empty', () => '', 400, 'The file is empty.'],
  ['an old .xls', () => Buffer.from('d0cf11e0a1b11ae10000', 'hex'), 400, 'old binary .xls'],
  ['a PDF', () => '%PDF-1.7', 400, 'This is a PDF'],
  ['a web page', () => '<html><table><tr><td>Name', 400, 'web page'],
  [
    'a picture',
    () => Buffer.from('89504e470d0a1a0a0000000d49484452'.padEnd(400, '7'), 'hex'),
    400,
    'not a spreadsheet',
  ],
  ['another kind of archive', () => zipSync({ 'content.xml': strToU8('<x/>') }), 400, 'not an xlsx workbook'],
  ['a cut workbook', async () => (await tampered(() => ({}))).subarray(0, -40), 400, 'damaged'],
  [
    'quoted without end',
    () => 'Name,Email\nAsha,a@example.edu\n"Bala,b@example.edu\n',
    400,
    'line 3 is never closed',
  ],
  ['about something else', () => 'Item,Price\nChalk,10', 400, 'No column of names'],
  ['only a header', () => 'Name,Email', 400, 'no rows'],
  ['over 10 MB', () => Buffer.alloc(10 * 1024 * 1024 + 1, 'a'), 413, '10 MB'],
  ['over 50,000 rows', () => `Name,Email\n${'Asha,a@example.edu\n'.repeat(50_001)}`, 413, '50,000 rows'],
  [
    'over 100 MB unpacked',
    () => tampered(() => ({ 'xl/media/huge.xml': new Uint8Array(101 * 1024 * 1024) })),
    413,
    '100 MB',
  ],
])('a file that is %s is refused with its cause', async (_kind, make, status, cause) => {
  expect(await upload(admin, '/admin/users/import', await make())).toMatchObject(
    refused(status, expect.any(String), expect.stringContaining(cause)),
  );
});

test('a dryRun that is neither true nor false imports nothing', async () => {
  expect(
    (await upload(admin, '/admin/users/import', 'Name,Email\nAsha Rao,asha@example.edu', 'dryRun=yes'))
      .status,
  ).toBe(400);
  expect((await admin.get('/admin/users')).body.users).toEqual([]);
});

test.each([
  ['too many parts', 3000, 10],
  ['too large a part', 2, 2 ** 30],
])('a broken archive that claims %s is refused, and is not read any further', async (_name, count, size) => {
  const file = Buffer.from(zipSync({ 'xl/workbook.xml': strToU8('<a/>') }));
  file.writeUInt16LE(count, file.length - 12);
  file.writeUInt32LE(size, file.lastIndexOf('PK\x01\x02') + 24);
  expect(await upload(admin, '/admin/users/import', file)).toMatchObject(refused(413, 'TOO_LARGE'));
});
