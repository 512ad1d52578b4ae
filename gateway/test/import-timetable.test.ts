import { readSheet } from 'read-excel-file/node';
import { refused, shared } from './kit/gateway';
import { warnedOf } from './kit/office';
import { rawWorkbook } from './kit/raw-workbook';
import { makeTimetable } from './kit/timetable';

const haazir = shared();

/** CS201 has no label. MA201 has sections A and B, and CS291 has the lab groups A1 and A2. */
async function college() {
  const made = await makeTimetable(haazir);
  const cse = { department: 'CSE', batch: 2029 };
  const ids = [];
  for (const section of ['A', 'B'])
    ids.push((await made.newClass('MA201', { ...cse, section }, undefined, 'Maths')).id);
  for (const group of ['A1', 'A2'])
    await made.newClass('CS291', { ...cse, section: 'A', group }, undefined, 'Programming Lab');
  return { ...made, ids };
}

let office;
beforeAll(async () => void (office = await college()));

const short = (name) =>
  name.replace(/Data Structures/g, 'DS').replace(/Programming | \(CSE 2029, Section|, Group|\)/g, '');
const brief = ({ rows }) =>
  rows.map(({ day, starts, ends, className, outcome }) =>
    outcome === 'skipped'
      ? outcome
      : `${day.replace(/^(\w{3})\w+day$|^(\w{3})day$/, '$1$2')} ${starts}-${ends} ${short(className)}`,
  );
const FET =
  '\uFEFF"Activity Id","Day","Hour","Students Sets","Subject","Teachers","Activity Tags","Room","Comments"\n';

test.each([
  [
    'times as offices write them',
    'Day,From,To,Subject Code\nMON,9.00,9.50,CS201\ntues,12:30,1:20,cs 201\nWed.,2 pm,4 PM,CS201\nThu,6:30,7:30,CS201\nFri,6 am,7 am,CS201',
    [
      'Mon 09:00-09:50 DS',
      'Tue 12:30-13:20 DS',
      'Wed 14:00-16:00 DS',
      'Thu 18:30-19:30 DS',
      'Fri 06:00-07:00 DS',
    ],
  ],
  [
    'no end times',
    'Day,From,Subject Code\nMon,11:00,CS201\nMon,11:50,Lunch\nTue,12:40,CS201\nTue,3:00,CS201',
    ['Mon 11:00-11:50 DS', 'skipped', 'Tue 12:40-13:30 DS', 'Tue 15:00-15:50 DS'],
  ],
  [
    'sections, together and unknown',
    'Day,Time,Subject,Section\nMon,9-10,MA201,b\nTue,9-10,Maths,A+B\nWed,9-10,MA201,C\nThu,9-10,MA201\nFri,9-10,CS291,A2',
    [
      'Mon 09:00-10:00 Maths B',
      'Tue 09:00-10:00 Maths A; Maths B',
      'skipped',
      'skipped',
      'Fri 09:00-10:00 Lab A A2',
    ],
  ],
  [
    'rows that cannot be read',
    'Day,From,To,Subject Code\nFunday,9:00,10:00,CS201\nMon,soon,,CS201\nMon,11:00,10:00,CS201\nMon,9:00,10:00,XX1\nMon,9:00,10:00,CS201\nMon,9:00,10:00,CS201',
    ['skipped', 'skipped', 'skipped', 'skipped', 'Mon 09:00-10:00 DS', 'skipped'],
  ],
  [
    "FET's export",
    `${FET}"1","Monday","08:00","CSE-A+CSE-B","MA201","T1+T2","","Hall",""\n"2","Monday","12:00","CSE-A","Lunch","","","",""\n"3","Monday","1:00","A1","Programming Lab","T1","Lab","L1",""\n"3","Monday","2:00","A1","Programming Lab","T1","Lab","L1",""\n"4","Monday","3:00","A1","CS291","T1","","",""`,
    [
      'Mon 08:00-09:00 Maths A; Maths B',
      'skipped',
      'Mon 13:00-15:00 Lab A A1',
      'Mon 13:00-15:00 Lab A A1',
      'Mon 15:00-16:00 Lab A A1',
    ],
  ],
  [
    'a grid with a merged lab, a break and a legend',
    rawWorkbook({
      Sheet1: {
        rows: [
          ['Time Table: CSE Section A'],
          ['Day', 'I', 'II', '', 'III', 'IV'],
          ['', '9:00-10:00', '10:00-11:00', '11:00-1:00', '1:00-2:00', '2:00-3:00'],
          ['MON', 'CS201 (MK)', 'MA201', 'LUNCH', 'CS291 A1 / CS291 A2'],
          ['TUE', 'MA201', 'MA201', '', 'Library'],
          ['Code', 'Faculty'],
          ['CS201', 'MK'],
        ],
        merges: ['E4:F4', 'D4:D5'],
      },
    }),
    [
      'Mon 09:00-10:00 DS',
      'Mon 10:00-11:00 Maths A',
      'skipped',
      'Mon 13:00-15:00 Lab A A1; Lab A A2',
      'Tue 09:00-10:00 Maths A',
      'Tue 10:00-11:00 Maths A',
      'skipped',
      'skipped',
    ],
  ],
  [
    'a grid with days across, and starts alone',
    'Time,Mon,Tue\n9:00,CS201,\n9:50,,\n10:40,,CS201\n11:30,CS201',
    ['Mon 09:00-09:50 DS', 'Mon 11:30-12:20 DS', 'Tue 10:40-11:30 DS'],
  ],
  [
    'a tab for each section, by day orders',
    rawWorkbook(
      Object.fromEntries(
        ['A', 'B'].map((name) => [
          `CSE-${name}`,
          [
            ['', '9-10', '10-11'],
            [`Day ${name === 'A' ? 'I' : '2'}`, 'MA201'],
          ],
        ]),
      ),
    ),
    ['Day 1 09:00-10:00 Maths A', 'Day 2 09:00-10:00 Maths B'],
  ],
  [
    'a row for each day and section',
    'Day,Section,9:00-10:00,10:00-11:00\nMon,A,MA201\n,B,,MA201',
    ['Mon 09:00-10:00 Maths A', 'Mon 10:00-11:00 Maths B'],
  ],
  [
    "a spreadsheet's own times",
    rawWorkbook({
      S: [
        ['Day', 'From', 'To', 'Subject Code'],
        ['Monday', { value: 0.375, format: 'h:mm' }, { value: 0.5625, format: 'h:mm AM/PM' }, 'CS201'],
      ],
    }),
    ['Mon 09:00-13:30 DS'],
  ],
])('%s', async (_kind, file, expected) => {
  expect(brief(await office.send(file, 'dryRun=true'))).toEqual(expected);
  expect(await office.slots()).toEqual([]);
});

test('importing again changes nothing, and a sheet that shows a whole day gives the college its bells', async () => {
  const { admin, send, slots } = await college();
  const file = `${FET}${['9:00', '10:00', '11:00', '12:00'].map((hour, index) => `"${index >> 1}","Monday","${hour}","","CS201","","","R1",""`).join('\n')}`;
  const preview = await send(file, 'dryRun=true');
  expect(await send(file)).toEqual(preview);
  const stored = await slots();
  expect(stored).toMatchObject([
    { starts: '09:00', ends: '11:00', periods: 2, room: 'R1' },
    { starts: '11:00', ends: '13:00', periods: 2 },
  ]);
  expect([(await send(file)).rows.map(({ outcome }) => outcome), await slots()]).toEqual([
    Array(4).fill('unchanged'),
    stored,
  ]);
  expect((await admin.ask('{ bells { periods { name } } }'))[0].periods).toHaveLength(4);
  expect(brief(await send('Day,Period,Subject\nTue,2,CS201\nTue,7,CS201'))).toEqual([
    'Tue 10:00-11:00 DS',
    'skipped',
  ]);
});

test('a later sheet changes slots from today, and ends those that it lacks only when told to', async () => {
  const { send, week, at } = await college();
  await send([
    ['Monday', '9:00', '10:00', 'CS201', '', 'R1'],
    ['Friday', '9:00', '10:00', 'CS201'],
    ['Friday', '11:00', '12:00', 'MA201', 'A'],
  ]);
  at('21T08');
  const past = await week('13', '20');
  const revised = [
    ['Monday', '9:30', '10:30', 'CS201'],
    ['Saturday', '9:00', '10:00', 'CS201'],
  ];
  expect(await send(revised)).toMatchObject({
    rows: [{ outcome: 'updated', changes: [{ field: 'time' }] }, { outcome: 'created' }],
    warnings: warnedOf('which will stay', 'at both times', 'follows Saturday yet'),
  });
  expect(await send(revised, 'replace=true&from=2030-05-13')).toMatchObject({
    ended: 1,
    warnings: warnedOf('cannot reach days that have passed'),
  });
  expect([await week('13', '20'), await week('21', '27')]).toEqual([
    past,
    ['24 11:00-12:00 MA201/A planned', '27 09:30-10:30 CS201 planned'],
  ]);
});

test("a cell's room is read, each of its labs is a text of its own, and initials are offered but not taken", async () => {
  const { rows, matches } = await office.send(
    'Section A Room No: LH-101\nDay,9-10,10-11,11-12\nMon,CS201 (LH-204),CS-201,MA201 Room 12\nTue,P Lab (A1) / P Lab (A2),DS,X Lab-A2 Y Lab-A1',
    'dryRun=true',
  );
  expect(rows.slice(0, 3).map(({ room }) => room)).toEqual(['LH-204', 'LH-101', 'Room 12']);
  expect(matches.map(({ text, likelyIds }) => [text.split(' · ')[0], likelyIds.length])).toEqual([
    ['P Lab (A1)', 1],
    ['P Lab (A2)', 1],
    ['DS', 1],
    ['X Lab-A2', 0],
    ['Y Lab-A1', 0],
  ]);
});

test("the first day's sheets all hold from the term's start", async () => {
  const { send, week } = await college();
  await send([['Monday', '9:00', '10:00', 'CS201']]);
  await send([['Monday', '11:00', '12:00', 'MA201', 'A']]);
  expect(await week('13')).toHaveLength(2);
});

test('each text that fits no one class is asked about once, and the answer is kept', async () => {
  const { admin, termId, ids, send } = await college();
  const grid = 'Day,9-10,10-11\nMon,DM (KS),Sports\nTue,MA201,DM (KS)';
  expect((await send(grid, 'dryRun=true')).matches).toEqual([
    { text: 'DM (KS)', classIds: null, likelyIds: [] },
    { text: 'Sports', classIds: null, likelyIds: [] },
    { text: 'MA201', classIds: null, likelyIds: expect.arrayContaining(ids) },
  ]);
  await admin.act('timetableMatchSet', { termId, text: 'DM (KS)', classIds: [ids[1]] });
  await admin.act('timetableMatchSet', { termId, text: 'Sports', classIds: [] });
  const answer = await send(grid, 'skippedFile=true');
  expect(brief(answer)).toEqual(['Mon 09:00-10:00 Maths B', 'skipped', 'skipped', 'Tue 10:00-11:00 Maths B']);
  expect(
    (await readSheet(Buffer.from(answer.skippedFile, 'base64'))).map((cells) => cells.slice(0, 3)),
  ).toEqual([
    ['Day', 'Hour', 'Subject code'],
    ['Monday', '10-11', 'Sports'],
    ['Tuesday', '9-10', 'MA201'],
  ]);
  expect(
    await admin.refusalOf('timetableMatchSet', { termId, text: 'X', classIds: [office.taught.id] }),
  ).toBe('NOT_FOUND');
});

test.each([
  ['Day,Subject Code\nMon,CS201', 'No column of times'],
  ['Name,Email\nAsha,a@example.edu', 'neither a grid'],
])('%j is refused whole', async (file, cause) => {
  expect(await office.attempt(file)).toMatchObject(
    refused(400, 'INVALID_INPUT', expect.stringContaining(cause)),
  );
});
