import { readSheet } from 'read-excel-file/node';
import { refused, shared } from './kit/gateway';
import { makeOffice, warnedOf } from './kit/office';
import { rawWorkbook } from './kit/raw-workbook';

const haazir = shared();
let office;
beforeAll(async () => void (office = await makeOffice(haazir)));

const brief = ({ rows }) =>
  rows.map(({ rollNumber, name, role, placement, outcome }) =>
    outcome === 'skipped' ? outcome : [rollNumber ?? role, name, placement].filter(Boolean).join(' '),
  );
const HEADER = ['Roll No', 'Name'];
const one = (roll, name = 'Gita') => rawWorkbook({ List: [HEADER, [roll, name]] });

test.each([
  [
    'banners over the rows',
    'No,Roll No,Name\nSECTION A\n1,B1,Gita\nSection: B,,\n1,B2,Hari\nLeft Students\n1,B3,Ira',
    ['B1 Gita Section A', 'B2 Hari Section B', 'skipped'],
    ['The section, B, was read from a title'],
  ],
  [
    'ditto marks',
    'Roll No,Name,Section\nB1,Gita,A\nB2,Hari,-do-\nB3,Ira,""""',
    ['B1 Gita Section A', 'B2 Hari Section A', 'B3 Ira Section A'],
    ['On lines 3 and 4, a ditto'],
  ],
  [
    'notes in place of names',
    'Roll No,Name,Remarks\nB1,Gita,Left handed\nB2,Hari (LEFT)\nB3,VACANT',
    ['B1 Gita', 'skipped', 'skipped'],
    ['“Left handed”'],
  ],
  [
    'no role in a list of staff',
    'Name,Email,Designation\nGita,g@example.edu,HOD\nHari,h@example.edu,Lecturer\nIra,i@example.edu',
    ['professor Gita', 'professor Hari', 'skipped'],
    [],
  ],
  [
    'a tab of non-teaching staff',
    rawWorkbook({
      'Non-Teaching Staff': [
        ['Name', 'Email'],
        ['Gita', 'g@example.edu'],
      ],
    }),
    ['skipped'],
    [],
  ],
  [
    'blocks side by side',
    'No,Roll No,Name,,No,Roll No,Name\n1,B1,Gita,,3,B3,Ira\n2,B2,Hari',
    ['B1 Gita', 'B3 Ira', 'B2 Hari'],
    [],
  ],
  [
    'a second table, with its columns in another order',
    'Roll No,Name\nB1,Gita\n\nSecond list\nName,Roll No\nHari,B2',
    ['B1 Gita', 'B2 Hari'],
    ['Second list'],
  ],
  [
    'a header of two rows',
    'Roll No,Father,,Student,\n,Name,Email,Name,Section\nB1,Mohan,m@example.com,Gita,A',
    ['B1 Gita Section A'],
    ['“Father Name” and “Father Email”'],
  ],
  [
    'a group merged over its students',
    rawWorkbook({
      List: {
        rows: [
          [...HEADER, 'Lab Batch'],
          ['B1', 'Gita', 'G1'],
          ['B2', 'Hari'],
          ['B3', 'Ira', 'G2'],
        ],
        merges: ['C2:C3'],
      },
    }),
    ['B1 Gita Group G1', 'B2 Hari Group G1', 'B3 Ira Group G2'],
    [],
  ],
  [
    'a tab for each section',
    rawWorkbook({ 'Section A': [HEADER, ['B1', 'Gita']], 'Sec-B': [HEADER.toReversed(), ['Hari', 'B2']] }),
    ['B1 Gita Section A', 'B2 Hari Section B'],
    ['were all read', 'name of the tab'],
  ],
  [
    'a tab with no header, and a hidden one',
    rawWorkbook({
      A: [HEADER, ['B1', 'Gita']],
      B: [['B2', 'Hari']],
      Old: { rows: [HEADER, ['B3', 'Ira']], hidden: true },
    }),
    ['B1 Gita'],
    ['“B” and “Old” (hidden) were not read'],
  ],
  [
    'a hidden row and column',
    rawWorkbook({
      List: { rows: [HEADER, ['B1', 'Gita'], ['B2', 'Hari']], hiddenRows: [3], hiddenColumn: 1 },
    }),
    ['B1 Gita', 'B2 Hari'],
    ['Line 3 is hidden', '“Roll No” is hidden'],
  ],
  [
    'serial roll numbers beside lasting ones',
    'Roll No,Adm No,Name\n1,B26001,Gita\n2,B26002,Hari',
    ['B26001 Gita', 'B26002 Hari'],
    ['“Adm No” was read as the roll number'],
  ],
  [
    'a faculty list with no roles',
    'S.No,Name of the Faculty,Email\n1,Dr. Lata,lata@example.edu',
    ['professor Dr. Lata'],
    ['read as professors'],
  ],
  [
    'designations',
    `Designation,Employee Name,Institute Mail Id\n${['HOD', 'Principal', 'Asst. Professor', 'Head of the Department', 'PA to Principal', 'Clerk'].map((post, n) => `${post},Om,om${n}@example.edu`).join('\n')}`,
    [...Array(4).fill('professor Om'), 'skipped', 'skipped'],
    [],
  ],
  [
    'words for having gone',
    `Roll No,Name,Status\n${['Left', 'TC issued', 'Admission Cancelled', 'Discontinued', 'Dropped', 'Withdrawn', 'Active', 'Detained'].map((status, n) => `B${n},Gita,${status}`).join('\n')}`,
    [...Array(6).fill('skipped'), 'B6 Gita', 'B7 Gita'],
    ['“Detained” were taken to be active'],
  ],
  [
    'user names that look like roll numbers',
    'username,first_name,last_name,email\n26E1,Gita,Parel,gita@example.edu',
    ['student Gita Parel'],
    ['Nobody gets a roll number'],
  ],
  ['a space after a closing quote', 'Name,Roll No\n"Parel, Gita" ,B1', ['B1 Parel, Gita'], []],
  [
    'totals and signatures',
    'Roll No,Name\nB1,Gita\nB2,Principal Kumar\nTotal,2\nSignature',
    ['B1 Gita', 'B2 Principal Kumar'],
    ['Lines 4 (“Total 2”) and 5'],
  ],
  [
    'a million blank lines and bare commas',
    `Roll No,Name\nB1,Gita\n${'\n,,,\n"",""\n'.repeat(350_000)}B2,Hari`,
    ['B1 Gita', 'B2 Hari'],
    [],
  ],
  ...[
    ['000', '008'],
    ['"25CS"000', '25CS008'],
    ['000;@', '008'],
    ['0000\\-000', '0000-008'],
    ['0.00', '8'],
    ['0.00E+00', '8'],
  ].map(([format, roll]) => [`the format ${format}`, one({ value: 8, format }), [`${roll} Gita`], []]),
  [
    'an inline string with a value too',
    one({ type: 'inlineStr', xml: '<v>2601</v><is><t>2601</t></is>' }),
    ['2601 Gita'],
    [],
  ],
  [
    'CDATA, runs and a phonetic guide',
    one('B1', {
      type: 'inlineStr',
      xml: '<is><r><t><![CDATA[Gita &amp;]]></t></r><r><t> Co</t></r><rPh><t>ギタ</t></rPh></is>',
    }),
    ['B1 Gita &amp; Co'],
    [],
  ],
  [
    'backslashes in the names of parts',
    rawWorkbook({ List: [HEADER, ['B1', 'Gita']] }, { slash: '\\' }),
    ['B1 Gita'],
    [],
  ],
  ['an error', one('B1', { type: 'e', value: '#REF!' }), ['skipped'], []],
  ['a formula that was never worked out', one('B1', { xml: '<f>A1</f>' }), ['skipped'], []],
  ['a roll number that a spreadsheet has rounded', one({ value: '1234567890123450' }), ['skipped'], []],
  ['a roll number that has become a date', one({ value: 46023, format: 'd-mmm' }), ['skipped'], []],
])('%s', async (_kind, file, expected, warnings) => {
  const answer = await office.preview('users', file);
  expect(brief(answer)).toEqual(expected);
  expect(answer.warnings).toEqual(warnings.length > 0 ? warnedOf(...warnings) : []);
});

test('tabs can be chosen, and one with no header then takes the columns of the first', async () => {
  const file = rawWorkbook({ A: [HEADER, ['B1', 'Gita']], B: [['B2', 'Hari']], C: [HEADER, ['B1', 'Gita']] });
  const all = await office.preview('users', file, 'tabs=all');
  expect(all.rows.map(({ tab, reason }) => [tab, reason])).toEqual([
    ['A', null],
    ['B', null],
    ['C', 'A duplicate: line 2 of “A” has the same address.'],
  ]);
  expect((await office.preview('users', file, 'tabs=2')).tabs).toEqual([
    { name: 'A', read: false },
    { name: 'B', read: false },
    { name: 'C', read: true },
  ]);
  expect(await office.attempt('users', file, 'tabs=3')).toMatchObject(
    refused(400, 'INVALID_INPUT', 'tabs must be among 0 to 2.'),
  );
});

test('an encoding that is not UTF-8 is named, however late it shows, and another can be chosen', async () => {
  const anne = Buffer.from('B2,Anne D\x92Cruz\n', 'latin1');
  const mixed = Buffer.concat([Buffer.from('Roll No,Name\nB1,कविता शर्मा\n'), anne]);
  const guessed = await office.preview('users', mixed);
  expect([brief(guessed), guessed.encoding, guessed.warnings]).toEqual([
    ['skipped', 'B2 Anne D’Cruz'],
    'windows-1252',
    warnedOf('Windows-1252'),
  ]);
  expect(brief(await office.preview('users', mixed, 'encoding=utf-8'))).toEqual(['B1 कविता शर्मा', 'skipped']);
  expect(
    brief(
      await office.preview(
        'users',
        Buffer.concat([Buffer.from(`Roll No,Name\n${' \n'.repeat(200_000)}`), anne]),
      ),
    ),
  ).toEqual(['B2 Anne D’Cruz']);
});

test('a known roll number is never given to someone else, and a mended spelling shows as before and after', async () => {
  const { rows } = await office.preview(
    'users',
    'Roll No,Name,Section\n29C1,Usha Rao,A\n29C2,Bala Nayar,B\n29C3,Devi Menen,B',
  );
  expect(rows).toMatchObject([
    {
      outcome: 'skipped',
      reason: expect.stringContaining("29C1 is already Asha Rao's (CSE 2029, Section A)"),
    },
    { outcome: 'skipped' },
    {
      outcome: 'updated',
      placement: 'CSE 2029, Section B',
      changes: [{ field: 'name', before: 'Devi Menon', after: 'Devi Menen' }],
    },
  ]);
});

test('a missing column is one error, which says how the file was read so that one can be chosen', async () => {
  const file = 'Roll No,Pupil\nB1,Gita';
  expect(await office.attempt('users', file)).toMatchObject({
    status: 400,
    body: {
      error: expect.stringContaining('No column of names'),
      reading: { headings: ['Roll No', 'Pupil'], columns: { rollNumber: 0 } },
    },
  });
  expect(brief(await office.preview('users', file, 'columns=rollNumber:0,name:1'))).toEqual(['B1 Gita']);
});

test.each([
  ['users', ['007', 'Gita', '', '', 'CSE', '2029', 'A', 'A1']],
  ['classes', ['PH101', 'Physics', 'Meera Iyer', 'CSE', '2029', 'A']],
  ['figures', ['29C1', 'Asha Rao', 'CS201', '20', '15', '14/05/2030']],
])('the template of %s, filled in, is read whole', async (kind, cells) => {
  const [header] = await readSheet((await office.admin.get(`/admin/${kind}/import/template.xlsx`)).bytes);
  const { rows, columns, warnings } = await office.preview(kind, rawWorkbook({ Import: [header, cells] }));
  expect([rows[0].outcome, Object.keys(columns).length, warnings]).toEqual(['created', header.length, []]);
});

test('the skipped rows come as a workbook, which is read again once it is mended', async () => {
  const { skippedFile } = await office.preview(
    'users',
    'Roll No,Name,,Roll No,Name\nB1,Gita,,007,\nB2,#REF!',
    'skippedFile=true',
  );
  const [header, ...rows] = await readSheet(Buffer.from(skippedFile, 'base64'));
  expect([header, ...rows]).toEqual([
    ['Full name', 'Roll number', 'Why skipped', 'From line'],
    [null, '007', 'There is no name.', '2'],
    ['#REF!', 'B2', expect.stringContaining('#REF!'), '3'],
  ]);
  const mended = await office.preview(
    'users',
    rawWorkbook({ Import: [header, ...rows.map(([, ...rest]) => ['Hari', ...rest])] }),
  );
  expect([brief(mended), mended.warnings]).toEqual([['007 Hari', 'B2 Hari'], []]);
});
