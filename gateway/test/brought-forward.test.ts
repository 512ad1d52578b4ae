import { fractionOf, inMay, makeCollege, reportOf } from './kit/college';
import { MINUTE, shared } from './kit/gateway';
import { download, importFigures } from './kit/sheets';

const haazir = shared();
beforeEach(() => haazir.clock.set(inMay('20T09')));
const HEADER = ['Roll No', 'Subject Code', 'Classes Held', 'Attended', 'As On'];
const results = (rows) => rows.map(({ outcome, reason }) => (outcome === 'skipped' ? reason : outcome));

test('figures so far stand in for the sessions through their day, and dates that would split them leave them out and say so', async () => {
  const { admin, professor, student, taught, lecture } = await makeCollege(haazir);
  const one = await student(taught);
  await lecture('10T10');
  await lecture('11T10', [one]);
  const sheet = [HEADER, [one.rollNumber, 'cs201', '20', '15', '10/05/2030']];
  const within = async (query) => {
    const { summary, notes } = (await professor.get(`/prof/classes/${taught.id}/attendance?${query}`)).body;
    return [summary[0].statistics.attendedSessions, summary[0].statistics.totalSessions, notes.length];
  };

  expect([results(await importFigures(admin, sheet, 'dryRun=true')), await fractionOf(one, taught)]).toEqual([
    ['created'],
    '1/2',
  ]);
  expect([results(await importFigures(admin, sheet)), await fractionOf(one, taught)]).toEqual([
    ['created'],
    '16/21',
  ]);
  expect(results(await importFigures(admin, sheet))).toEqual(['unchanged']);
  expect([
    await within('to=2030-05-10'),
    await within('to=2030-05-09'),
    await within('from=2030-05-10'),
    await within('from=2030-05-11'),
  ]).toEqual([
    [15, 20, 0],
    [0, 0, 1],
    [1, 1, 1],
    [1, 1, 0],
  ]);
  for (const [caller, path] of [
    [admin, '/admin/shortage'],
    [professor, `/prof/classes/${taught.id}/export`],
    [professor, `/prof/classes/${taught.id}/register`],
  ])
    expect((await download(caller, `${path}.csv?from=2030-05-02`))[0].Notes).toMatch(
      /brought forward are left out/,
    );

  await importFigures(admin, [HEADER, [one.rollNumber, 'CS201', '0', '0', '2030-05-10']]);
  expect(await fractionOf(one, taught)).toBe('1/2');
});

test('figures as of today, for one class, leave room for a lecture later today', async () => {
  const { admin, professor, student, taught } = await makeCollege(haazir);
  const one = await student(taught);
  await importFigures(
    admin,
    [
      ['Roll No', 'Held', 'Present'],
      [one.rollNumber, '9', '9'],
    ],
    `classId=${taught.id}&asOf=2030-05-20`,
  );
  haazir.clock.advance(MINUTE);
  await haazir.newSession(professor, taught);
  expect(await fractionOf(one, taught)).toBe('9/10');
});

test.each(['2030-05-07', '7/5/2030', '07-05-30', '07.05.2030', '7 May 2030', '07-May-30', '47610'])(
  '%s is read as 7 May 2030',
  async (cell) => {
    expect(
      await importFigures(await haazir.newAdmin(), [HEADER, ['1', 'CS201', '1', '1', cell]]),
    ).toMatchObject([{ asOf: '2030-05-07' }]);
  },
);

test('each row that cannot be used says why', async () => {
  const { admin, student, taught } = await makeCollege(haazir);
  const { rollNumber: roll } = await student(taught);
  const rows = [
    ['X9', 'CS201', 5, 5, '1/5/2030'],
    [roll, 'PH1', 5, 5, '1/5/2030'],
    [roll, 'CS201', 5, 6, '1/5/2030'],
    [roll, 'CS201', '', 5, '1/5/2030'],
    [roll, 'CS201', 5, 5, '5/21/2030'],
    [roll, 'CS201', 5, 5, '21/5/2030'],
    [roll, 'CS201', 5, 5, ''],
    [roll, 'CS201', 5, 5, '1/5/2030'],
    [roll, 'CS201', 6, 5, '1/5/2030'],
  ];
  expect(results(await importFigures(admin, [HEADER, ...rows]))).toEqual([
    'Nobody with the roll number X9 is in a class.',
    'This student is in no class of PH1.',
    'Attended is more than held.',
    'Held must be a whole number from 0 to 9999.',
    'The as-of day must be a date, such as 2030-05-20.',
    'The as-of day, 21 May 2030, is yet to come.',
    'There is no as-of day.',
    'created',
    'A duplicate of line 9.',
  ]);
});

test("a student who moves between a subject's classes, and back, keeps one figure throughout", async () => {
  const { admin, professor, student, taught, lecture } = await makeCollege(haazir);
  const [mover, other, unrelated] = [
    await student(taught),
    await haazir.newClass(professor),
    await haazir.newClass(professor, { subjectCode: 'PH1' }),
  ];
  await Promise.all([lecture('10T10', [mover]), lecture('11T10'), lecture('12T10', [], { of: other })]);
  const move = async (id, { id: classId }) =>
    (await admin.act('enrollmentMove', { id, classId }, 'enrollment { id }')).enrollment.id;

  expect(await admin.refusalOf('enrollmentMove', { id: mover.enrollmentId, classId: unrelated.id })).toBe(
    'CONFLICT',
  );
  const moved = await move(mover.enrollmentId, other);
  expect([await fractionOf(mover, other), await reportOf(professor, taught)]).toEqual(['1/2', []]);

  haazir.clock.set(inMay('21T12'));
  await Promise.all([lecture('21T10', [mover], { of: other }), lecture('21T11')]);
  await move(moved, taught);
  expect(await download(admin, '/admin/shortage.csv')).toMatchObject([
    { Attended: '2', 'Total Sessions': '3' },
  ]);
});

test('importing an old sheet again after a move changes nothing, and later figures replace it', async () => {
  const { admin, professor, student, taught, lecture } = await makeCollege(haazir);
  const [mover, other] = [await student(taught), await haazir.newClass(professor)];
  const sheet = (held, day) => [HEADER, [mover.rollNumber, 'CS201', held, 15, day]];
  await importFigures(admin, sheet(20, '2030-05-10'));
  await lecture('15T10', [mover]);
  await admin.act('enrollmentMove', { id: mover.enrollmentId, classId: other.id });

  expect([
    results(await importFigures(admin, sheet(20, '2030-05-10'))),
    await fractionOf(mover, other),
  ]).toEqual([['unchanged'], '16/21']);
  await importFigures(admin, sheet(22, '2030-05-20'));
  expect(await fractionOf(mover, other)).toBe('15/22');
});

test('a list of only those who are short still says that its dates leave figures out', async () => {
  const { admin, student, taught } = await makeCollege(haazir);
  await importFigures(admin, [HEADER, [(await student(taught)).rollNumber, 'CS201', 40, 5, '2030-05-10']]);
  const shortTo = (day) =>
    admin.ask(`{ shortage(filter: { below: subject, to: "${day}" }) { totalCount notes } }`);
  expect([await shortTo('2030-05-09'), await shortTo('2030-05-10')]).toEqual([
    { totalCount: 0, notes: [expect.stringMatching(/brought forward are left out/)] },
    { totalCount: 1, notes: [] },
  ]);
});
